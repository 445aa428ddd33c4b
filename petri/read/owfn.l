/* The words of the .owfn format. */
%option reentrant bison-bridge prefix="owfn_" extra-type="Intake *"
%option 8bit never-interactive nodefault noyywrap noinput nounput warn

%top{
/* The code that flex writes around the rules is not ours to mend. */
#pragma GCC diagnostic ignored "-Wconversion"
#pragma GCC diagnostic ignored "-Wsign-conversion"
#pragma GCC diagnostic ignored "-Wsign-compare"
#pragma GCC diagnostic ignored "-Wunused-parameter"
#include "petri/read/owfn.tab.h"
#define YYSTYPE OWFN_STYPE
#define COMPARISON(value) (yylval->comparison = (value), COMPARES)
}

%x BRACES

/* A name does not start with a byte order mark. */
FIRST [^,;:(){}=<> \t\r\f\n\xEF]|\xEF[^,;:(){}=<> \t\r\f\n\xBB]
NAME  ({FIRST})[^,;:(){}=<> \t\r\f\n]*

%%

[ \t\f]+|\xEF\xBB\xBF
<*>[\r\n]                   yyextra->line += yytext[0] == yyextra->line_end;
"{"                         { yylval->word.line = yyextra->line; BEGIN(BRACES); }
<BRACES>"}"                 BEGIN(INITIAL);
<BRACES>[^}\r\n]+
<BRACES><<EOF>>             { intake_fail(yyextra, yylval->word.line, "a '{' has no '}'"); return OWFN_error; }

INTERFACE                   return INTERFACE;
PORT                        return PORT;
PORTS                       return PORTS;
PLACE                       return PLACE;
INTERNAL                    return INTERNAL;
SAFE                        return SAFE;
ROLES                       return ROLES;
INPUT                       { yylval->kind = CHANNEL_INPUT; return CHANNELS; }
OUTPUT                      { yylval->kind = CHANNEL_OUTPUT; return CHANNELS; }
SYNCHRONOUS                 { yylval->kind = CHANNEL_SYNCHRONOUS; return CHANNELS; }
INITIALMARKING              return INITIALMARKING;
FINALMARKING                return FINALMARKING;
NOFINALMARKING              return NOFINALMARKING;
FINALCONDITION              return FINALCONDITION;
TRANSITION                  return TRANSITION;
COST                        return COST;
CONSUME                     return CONSUME;
PRODUCE                     return PRODUCE;
SYNCHRONIZE                 return SYNCHRONIZE;
TRUE                        return TRUTH;
FALSE                       return FALSITY;
AND                         return AND;
OR                          return OR;
NOT                         return NOT;
ALL_PLACES_EMPTY            return ALL_EMPTY;
ALL_OTHER_(INTERNAL_)?PLACES_EMPTY  return OTHERS_EMPTY;
ALL_OTHER_EXTERNAL_PLACES_EMPTY     return TRUTH;
"="                         return COMPARISON(COMPARE_EQUAL);
"<>"|"#"                    return COMPARISON(COMPARE_LESS | COMPARE_GREATER);
"<"                         return COMPARISON(COMPARE_LESS);
"<="                        return COMPARISON(COMPARE_LESS | COMPARE_EQUAL);
">"                         return COMPARISON(COMPARE_GREATER);
">="                        return COMPARISON(COMPARE_GREATER | COMPARE_EQUAL);
[,;:()]                     return yytext[0];
{NAME}                      { yylval->word = (Word){{yytext, (size_t)yyleng}, yyextra->line}; return WORD; }
.                           return OWFN_UNDEF;
