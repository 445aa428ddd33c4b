/* The words of Woflan's TPN format. */
%option reentrant bison-bridge prefix="tpn_" extra-type="Intake *"
%option full 8bit never-interactive nodefault noyywrap noinput nounput warn

%top{
/* The code that flex writes around the rules is not ours to mend. */
#pragma GCC diagnostic ignored "-Wconversion"
#pragma GCC diagnostic ignored "-Wsign-conversion"
#pragma GCC diagnostic ignored "-Wsign-compare"
#pragma GCC diagnostic ignored "-Wunused-parameter"
#include "petri/read/tpn.tab.h"
#define YYSTYPE TPN_STYPE
}

%{
#define NAME_IS(start, length) \
    (yylval->word = (Word){{(start), (size_t)(length)}, yyextra->line}, TPN_WORD)
%}

%%

[ \t\f]+|\xEF\xBB\xBF|"--"[^\r\n]*
[\r\n]          yyextra->line += yytext[0] == yyextra->line_end;

place           return TPN_PLACE;
init            return TPN_INIT;
trans           return TPN_TRANS;
in              return TPN_IN;
out             return TPN_OUT;
[,;~]           return yytext[0];
\"[^"\r\n]*\"   return NAME_IS(yytext + 1, yyleng - 2);
[[:alnum:]_#][[:alnum:]_#.]* return NAME_IS(yytext, yyleng);
\"              {
    intake_fail(yyextra, yyextra->line, "the quoted name is not closed");
    return TPN_TPN_error;
}
.               return TPN_TPN_UNDEF;
