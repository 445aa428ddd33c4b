/* The tokens of XPath 1.0. As section 3.7 has it, `*` and the operator names are operators only
 * after an operand. */
%option reentrant bison-bridge prefix="xpath_yy" extra-type="Arena *"
%option noyywrap noinput nounput nodefault never-interactive 8bit warn
%s AFTER_OPERAND

%top{
#pragma GCC diagnostic ignored "-Wconversion"
#pragma GCC diagnostic ignored "-Wsign-conversion"
#pragma GCC diagnostic ignored "-Wsign-compare"
#pragma GCC diagnostic ignored "-Wunused-parameter"
#include "frontend/xpath/parser.tab.h"
#define YYSTYPE XPATH_YYSTYPE
}

%{
#define OPERATOR(token) do { BEGIN(INITIAL); return token; } while (0)
#define OPERAND(token) do { BEGIN(AFTER_OPERAND); return token; } while (0)
#define KEEP(start, cut) (yylval->text = arena_strndup(yyextra, yytext + (start), yyleng - (cut)))
%}

BLANK  [ \t\r\n]
NCNAME [A-Za-z_\x80-\xff][A-Za-z0-9_.\x80-\xff-]*
QNAME  {NCNAME}(:{NCNAME})?

%%

{BLANK}+                    ;
<AFTER_OPERAND>"*"          OPERATOR(TIMES);
<AFTER_OPERAND>"or"         OPERATOR(OR);
<AFTER_OPERAND>"and"        OPERATOR(AND);
<AFTER_OPERAND>"div"        OPERATOR(DIV);
<AFTER_OPERAND>"mod"        OPERATOR(MOD);
"!="                        OPERATOR(NOT_EQUAL);
"<="                        OPERATOR(LESS_EQUAL);
">="                        OPERATOR(GREATER_EQUAL);
"//"                        OPERATOR(DESCEND);
"::"                        OPERATOR(AXIS);
[-+=<>|/@,(\[]              OPERATOR(yytext[0]);
[)\]]                       OPERAND(yytext[0]);
\"[^"]*\"|'[^']*'           { KEEP(1, 2); OPERAND(STRING); }
[0-9]+(\.[0-9]*)?|\.[0-9]+  { KEEP(0, 0); OPERAND(NUMBER); }
"$"{QNAME}                  { KEEP(1, 1); OPERAND(VARIABLE); }
"."|".."                    { KEEP(0, 0); OPERAND(DOTS); }
({NCNAME}:)?"*"             { KEEP(0, 0); OPERAND(WILDCARD); }
<INITIAL>(text|node|comment|processing-instruction){BLANK}*"("{BLANK}*(\"[^"]*\"|'[^']*')?{BLANK}*")" {
                              KEEP(0, 0); OPERAND(NODE_TYPE); }
{QNAME}                     { KEEP(0, 0); OPERAND(NAME); }
.                           return XPATH_YYUNDEF;

%%
