/* Open nets, with the interface before the places or among them. Capacities, roles and costs have
 * no bearing on what is reachable, and are read past. */
%define api.prefix {owfn_}
%define api.pure full
%define parse.error detailed
%param {void *scanner}
%parse-param {OpenIntake *in}

%code requires {
#include "petri/read/open_intake.h"
}

%union {
    Word word;
    uint32_t count;
    uint32_t comparison;
    ChannelKind kind;
    Ending *ending;
}

%code {
#include "petri/read/owfn.lex.h"

#define REQUIRE(condition) if (!(condition)) YYABORT
#define ARENA builder_arena(in->net.builder)
#define JOIN(kind, first) ending_add(ARENA, ending_new(ARENA, kind), first)
#define CLOSE(conjunction) ending_close(ARENA, conjunction, in->net.places.count)

static void owfn_error([[maybe_unused]] void *scanner, OpenIntake *in, const char *message)
{
    intake_fail(&in->net, in->net.line, "not an open net: %s", message);
}
}

%token INTERFACE PORT PORTS PLACE INTERNAL SAFE ROLES
%token INITIALMARKING FINALMARKING NOFINALMARKING FINALCONDITION
%token TRANSITION COST CONSUME PRODUCE SYNCHRONIZE AND OR NOT
%token TRUTH "TRUE" FALSITY "FALSE" ALL_EMPTY "ALL_PLACES_EMPTY"
%token OTHERS_EMPTY "ALL_OTHER_PLACES_EMPTY"
%token <kind> CHANNELS "INPUT, OUTPUT or SYNCHRONOUS"
%token <comparison> COMPARES "comparison"
%token <word> WORD "name"
%type <count> count
%type <ending> ending markings marking holdings disjunction conjunction factor

/* Bison counts the errors, and GCC warns if nothing reads the count. */
%initial-action { (void)yynerrs; }

%%

net: interface PLACE { in->port = NO_NODE; } sections ports
     INITIALMARKING { in->role = ROLE_MARKED; } uses ';' ending transitions
     { in->open.ending = $10; }
   ;

interface: %empty | INTERFACE port_sections ;
port_sections: %empty
             | port_sections channel_section
             | port_sections PORT WORD { open_intake_enter_port(in, $3.text); }
             ;
channel_section: CHANNELS { in->kind = $1; } capacity channels ';' ;
channels: %empty | some_channels ;
some_channels: channel | some_channels ',' channel ;
channel: WORD { REQUIRE(open_intake_add_channel(in, $1)); } ;

sections: %empty | sections section ;
section: channel_section | INTERNAL | capacity places ';' | roles ;
capacity: %empty | SAFE ':' | SAFE WORD ':' ;
places: %empty | some_places ;
some_places: place | some_places ',' place ;
place: WORD { REQUIRE(open_intake_add_place(in, $1)); } ;
roles: ROLES words ';' ;
words: WORD | words ',' WORD ;

ports: %empty | PORTS port_lists ;
port_lists: %empty
          | port_lists WORD ':' { open_intake_enter_port(in, $2.text); } members ';'
          ;
members: member | members ',' member ;
member: WORD { REQUIRE(open_intake_join_port(in, $1)); } ;

uses: %empty | some_uses ;
some_uses: use | some_uses ',' use ;
use: WORD count { REQUIRE(open_intake_use(in, $1, $2)); } ;
count: %empty { $$ = 1; }
     | ':' WORD { REQUIRE(intake_count(&in->net, $2, &$$)); }
     ;

ending: FINALMARKING markings { $$ = $2; }
      | FINALCONDITION disjunction ';' { $$ = $2; }
      | FINALCONDITION ';' { $$ = ending_new(ARENA, ENDING_ALL); }
      | NOFINALMARKING semicolon { $$ = ending_new(ARENA, ENDING_ANY); }
      ;
semicolon: %empty | ';' ;
markings: marking { $$ = JOIN(ENDING_ANY, $1); }
        | markings marking { $$ = ending_add(ARENA, $1, $2); }
        ;
marking: ';' { $$ = CLOSE(ending_new(ARENA, ENDING_ALL)); }
       | holdings ';' { $$ = CLOSE($1); }
       ;
holdings: WORD count {
            REQUIRE($$ = open_intake_compare(in, $1, COMPARE_EQUAL, $2));
            $$ = JOIN(ENDING_ALL, $$);
        }
        | holdings ',' WORD count {
            REQUIRE($$ = open_intake_compare(in, $3, COMPARE_EQUAL, $4));
            $$ = ending_add(ARENA, $1, $$);
        }
        ;

disjunction: conjunction { $$ = JOIN(ENDING_ANY, open_intake_end_conjunction(in, $1)); }
           | disjunction OR conjunction {
               $$ = ending_add(ARENA, $1, open_intake_end_conjunction(in, $3));
           }
           ;
conjunction: factor { $$ = JOIN(ENDING_ALL, $1); }
           | conjunction AND factor { $$ = ending_add(ARENA, $1, $3); }
           ;
factor: WORD COMPARES WORD {
          uint32_t count = 0;
          REQUIRE(intake_count(&in->net, $3, &count));
          REQUIRE($$ = open_intake_compare(in, $1, $2, count));
      }
      | TRUTH { $$ = ending_new(ARENA, ENDING_ALL); }
      | FALSITY { $$ = ending_new(ARENA, ENDING_ANY); }
      | ALL_EMPTY { $$ = CLOSE(ending_new(ARENA, ENDING_ALL)); }
      | OTHERS_EMPTY { $$ = nullptr; }
      | NOT deeper factor {
          in->depth--;
          $$ = JOIN(ENDING_NOT, open_intake_end_conjunction(in, JOIN(ENDING_ALL, $3)));
      }
      | '(' deeper disjunction ')' {
          in->depth--;
          $$ = $3->operands.count == 1 ? $3->operands.items[0] : $3;
      }
      ;
deeper: %empty {
          REQUIRE(++in->depth <= ENDING_DEPTH_LIMIT ||
                  intake_fail(&in->net, in->net.line, "the condition is nested more than %d deep",
                              ENDING_DEPTH_LIMIT));
      }
      ;

transitions: %empty | transitions transition ;
transition: TRANSITION WORD { REQUIRE(open_intake_add_transition(in, $2)); } remarks
            CONSUME { in->role = ROLE_INPUT; } uses ';'
            PRODUCE { in->role = ROLE_OUTPUT; } uses ';' label
          ;
remarks: %empty | remarks COST WORD ';' | remarks roles ;
label: %empty
     | SYNCHRONIZE WORD ';' { REQUIRE(open_intake_synchronize(in, $2)); }
     | SYNCHRONIZE WORD ',' {
         intake_fail(&in->net, $2.line, "a transition can have only one synchronous label");
         YYABORT;
     }
     ;

%%

OpenNet *read_owfn(const char *file, GBytes *content, Findings *findings)
{
    OpenIntake in = open_intake_start(file, findings);
    if (intake_accepts_text(&in.net, content)) {
        yyscan_t scanner = nullptr;
        owfn_lex_init_extra(&in.net, &scanner);
        owfn__scan_bytes(g_bytes_get_data(content, nullptr), (int)g_bytes_get_size(content), scanner);
        owfn_parse(scanner, &in);
        owfn_lex_destroy(scanner);
    }
    return open_intake_finish(&in);
}
