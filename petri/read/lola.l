/* The words of LoLA's net format. */
%option reentrant bison-bridge prefix="lola_" extra-type="Intake *"
%option full 8bit never-interactive nodefault noyywrap noinput nounput warn

%top{
/* The code that flex writes around the rules is not ours to mend. */
#pragma GCC diagnostic ignored "-Wconversion"
#pragma GCC diagnostic ignored "-Wsign-conversion"
#pragma GCC diagnostic ignored "-Wsign-compare"
#pragma GCC diagnostic ignored "-Wunused-parameter"
#include "petri/read/lola.tab.h"
#define YYSTYPE LOLA_STYPE
}

%x BRACES STARS

/* A name starts with neither a comment nor a byte order mark. */
FIRST [^,;:(){} \t\r\f\n/\xEF]|"/"[^,;:(){} \t\r\f\n*]|\xEF[^,;:(){} \t\r\f\n\xBB]
NAME  ({FIRST})[^,;:(){} \t\r\f\n]*

%%

[ \t\f]+|\xEF\xBB\xBF
<*>[\r\n]       yyextra->line += yytext[0] == yyextra->line_end;

"{"             { yylval->word.line = yyextra->line; BEGIN(BRACES); }
"/*"            { yylval->word.line = yyextra->line; BEGIN(STARS); }
<BRACES>"}"     BEGIN(INITIAL);
<BRACES>[^}\r\n]+
<STARS>"*/"     BEGIN(INITIAL);
<STARS>[^*\r\n]+|"*"
<BRACES,STARS><<EOF>> {
    intake_fail(yyextra, yylval->word.line, "the comment is not closed");
    return LOLA_error;
}

PLACE           return PLACE;
SAFE            return SAFE;
MARKING         return MARKING;
TRANSITION      return TRANSITION;
CONSUME         return CONSUME;
PRODUCE         return PRODUCE;
WEAK|STRONG     return STRENGTH;
FAIR            return FAIR;
[,;:]           return yytext[0];
{NAME}          { yylval->word = (Word){{yytext, (size_t)yyleng}, yyextra->line}; return WORD; }
.               return LOLA_UNDEF;
