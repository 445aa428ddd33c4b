/* Woflan's TPN. A transition without a label is silent, and a place named twice in a list has an
 * arc of weight 2. */
%define api.prefix {tpn_}
%define api.token.prefix {TPN_}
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
#include "petri/read/tpn.lex.h"

#define REQUIRE(condition) if (!(condition)) YYABORT

static void tpn_error([[maybe_unused]] void *scanner, Intake *intake, const char *message)
{
    intake_fail(intake, intake->line, "not a TPN net: %s", message);
}

static bool add_transition(Intake *intake, Word id, Slice label)
{
    g_autofree char *name = label.length > 0 ? g_strndup(label.start, label.length) : nullptr;
    if (intake_add_transition(intake, id, name) == NO_NODE)
        return false;
    if (name == nullptr)
        builder_transition(intake->builder, intake->transition)->label = nullptr;
    return true;
}
}

%token PLACE "place" INIT "init" TRANS "trans" IN "in" OUT "out"
%token <word> WORD "name"
%type <word> label
%type <count> tokens
%type <role> side

/* Bison counts the errors, and GCC warns if nothing reads the count. */
%initial-action { (void)yynerrs; }

%%

net: %empty | net place ';' | net transition arcs ';' ;

place: "place" WORD tokens {
    REQUIRE(intake_add_place(intake, $2, nullptr) != NO_NODE);
    REQUIRE(intake_use_place(intake, ROLE_MARKED, $2, $3));
} ;
tokens: %empty { $$ = 0; }
      | "init" WORD { REQUIRE(intake_count(intake, $2, &$$)); }
      ;

transition: "trans" WORD label { REQUIRE(add_transition(intake, $2, $3.text)); } ;
label: %empty { $$ = (Word){}; }
     | '~' WORD { $$ = $2; }
     ;

/* The keyword before a list of places lies just below it on the stack, and gives its role. */
arcs: %empty | arcs side uses ;
side: "in" { $$ = ROLE_INPUT; }
    | "out" { $$ = ROLE_OUTPUT; }
    ;
uses: %empty
    | uses ','
    | uses WORD { REQUIRE(intake_use_place(intake, $<role>0, $2, 1)); }
    ;

%%

Net *read_tpn(const char *file, GBytes *content, Findings *findings)
{
    Intake intake = intake_start(file, nullptr, findings);
    if (intake_accepts_text(&intake, content)) {
        yyscan_t scanner = nullptr;
        tpn_lex_init_extra(&intake, &scanner);
        tpn__scan_bytes(g_bytes_get_data(content, nullptr), (int)g_bytes_get_size(content), scanner);
        tpn_parse(scanner, &intake);
        tpn_lex_destroy(scanner);
    }
    return intake_finish(&intake);
}
