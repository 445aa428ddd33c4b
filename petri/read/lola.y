/* The place/transition nets of LoLA 1 and 2. Capacities are only promises to LoLA, and fairness
 * has no bearing on what is reachable, so both are read past. */
%define api.prefix {lola_}
%define api.pure full
%define parse.error detailed
%param {void *scanner}
%parse-param {Intake *intake}

%code requires {
#include "petri/read/intake.h"
}

%union {
    Word word;
    uint32_t count;
    PlaceRole role;
}

%code {
#include "petri/read/lola.lex.h"

#define REQUIRE(condition) if (!(condition)) YYABORT

static void lola_error([[maybe_unused]] void *scanner, Intake *intake, const char *message)
{
    intake_fail(intake, intake->line, "not a LoLA net: %s", message);
}

/* LoLA 1's further keywords are names to LoLA 2, so they count only where no name can stand. */
static void fail_on_word(Intake *intake, Word word, const char *expected)
{
    if (slice_is(word.text, "SORT") || slice_is(word.text, "FUNCTION") ||
        slice_is(word.text, "VAR") || slice_is(word.text, "GUARD"))
        intake_refuse(intake, word.line, "the colours of a high-level net");
    else
        intake_fail_on(intake, "not a LoLA net: unexpected", word, expected);
}

static bool begins_task(Word word)
{
    return slice_is(word.text, "FORMULA") || slice_is(word.text, "ANALYSE") ||
           slice_is(word.text, "AUTOMATON");
}
}

%token PLACE SAFE MARKING TRANSITION CONSUME PRODUCE FAIR
%token STRENGTH "WEAK or STRONG"
%token <word> WORD "name"
%type <count> count
%type <role> marking consume produce

/* Bison counts the errors, and GCC warns if nothing reads the count. */
%initial-action { (void)yynerrs; }

%%

net: PLACE place_lists marked ';' transitions task
   | WORD { fail_on_word(intake, $1, ", expecting PLACE"); YYABORT; }
   ;

place_lists: place_list | place_lists place_list ;
place_list: capacity places ';' ;
capacity: %empty | SAFE ':' | SAFE WORD ':' ;
places: place | places ',' place ;
place: WORD { REQUIRE(intake_add_place(intake, $1, nullptr) != NO_NODE); }
     | WORD ':' { intake_refuse(intake, $1.line, "the colours of a high-level net"); YYABORT; }
     ;

transitions: %empty | transitions head fairness inputs ';' outputs ';' ;
head: TRANSITION WORD { REQUIRE(intake_add_transition(intake, $2, nullptr) != NO_NODE); } ;
fairness: %empty
        | STRENGTH FAIR
        | WORD { fail_on_word(intake, $1, ", expecting CONSUME"); YYABORT; }
        ;

/* The keyword before a list of places lies just below it on the stack, and gives its role. */
marked: marking uses ;
inputs: consume uses ;
outputs: produce uses ;
marking: MARKING { $$ = ROLE_MARKED; } ;
consume: CONSUME { $$ = ROLE_INPUT; } ;
produce: PRODUCE { $$ = ROLE_OUTPUT; } ;
uses: %empty | some_uses ;
some_uses: WORD count { REQUIRE(intake_use_place(intake, $<role>0, $1, $2)); }
         | some_uses ',' WORD count { REQUIRE(intake_use_place(intake, $<role>0, $3, $4)); }
         ;
count: %empty { $$ = 1; }
     | ':' WORD { REQUIRE(intake_count(intake, $2, &$$)); }
     ;

/* LoLA 1 lets a verification task follow the net. */
task: %empty
    | WORD {
        if (begins_task($1))
            YYACCEPT;
        fail_on_word(intake, $1, ", expecting TRANSITION");
        YYABORT;
    }
    ;

%%

Net *read_lola(const char *file, GBytes *content, Findings *findings)
{
    Intake intake = intake_start(file, nullptr, findings);
    if (intake_accepts_text(&intake, content)) {
        yyscan_t scanner = nullptr;
        lola_lex_init_extra(&intake, &scanner);
        lola__scan_bytes(g_bytes_get_data(content, nullptr), (int)g_bytes_get_size(content), scanner);
        lola_parse(scanner, &intake);
        lola_lex_destroy(scanner);
    }
    return intake_finish(&intake);
}
