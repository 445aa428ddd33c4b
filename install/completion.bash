# Completion for bpelnet. Commands, options and choices are read from the program's help.

_bpelnet() {
    local word=$2 option=$3 words
    COMPREPLY=()
    if ((COMP_CWORD == 1)); then
        words=$("$1" --help 2>/dev/null | awk '/^  [a-z]/ { print $1 }')
        mapfile -t COMPREPLY < <(compgen -W "$words --help --version" -- "$word")
        return
    fi

    # Bash splits --name=value into three words.
    [[ $option == = ]] && option=${COMP_WORDS[COMP_CWORD - 2]}
    [[ $word == = ]] && word=
    local options
    options=$("$1" "${COMP_WORDS[1]}" --help 2>/dev/null | sed -nE 's/^  (-., )?(--.*)/\2/p')
    if [[ $word == -* ]]; then
        words="$(cut -d ' ' -f 1 <<<"$options") --help"
    else
        words=$(awk -v option="$option" '$1 == option && $2 ~ /\|/ { print $2 }' <<<"$options")
    fi
    # With no match, bash completes the names of files.
    mapfile -t COMPREPLY < <(compgen -W "${words//|/ }" -- "$word")
}

complete -o default -F _bpelnet bpelnet
