#include "tests/cli/shell.h"

static const Session SESSIONS[] = {
    {"bpelnet check customer.bpel shop.bpel", 0, "*2 sound*", ""},
    {"bpelnet check --together customer.bpel shop.bpel", 1,
     "*'user.buy' of customer matches nothing*customer.bpel:14: error: customer waits for "
     "'shop.deliver' (customer.bpel:14), and shop waits for 'customer.pay' (shop.bpel:12)*"
     "3. shop: takeOrder: receives customer.order (shop.bpel:11)*unsound*",
     ""},
    {"bpelnet check --together --format json customer.bpel shop.bpel", 1,
     "*\"process\": \"shop\", \"file\": \"shop.bpel\"*", ""},
    {"bpelnet check --together customer.bpel mended-shop.bpel", 0, "*: sound*", ""},
    {"bpelnet check --together customer.bpel shop.bpel mended-shop.bpel", 2, "",
     "*customer.bpel:9: error: *could be joined with*--wire customer.shop=shop.customer*"},
    {"bpelnet check --together --wire customer.shop=shop_2.customer customer.bpel shop.bpel "
     "mended-shop.bpel",
     0, "*: sound*", ""},
    {"bpelnet check --together --wire a.b=c.d customer.bpel shop.bpel", 2, "", "*names neither*"},
    {"bpelnet check --together --topology topology.xml customer.bpel shop.bpel", 1, "*[deadlock]*",
     ""},
    {"sed -i s/awaitGoods/x/ topology.xml; bpelnet check --together --topology topology.xml "
     "customer.bpel shop.bpel",
     2, "", "*topology.xml:*: error: no activity*'x'*"},
    {"sed -i 's/<participant /<participantSet /' topology.xml; bpelnet check --together --topology "
     "topology.xml customer.bpel shop.bpel",
     3, "*warning: customer waits*undecided*", ""},
    {"sed -i 's/<participant /<participantSet /' topology.xml; bpelnet partner shop.bpel --fits "
     "customer.bpel --topology topology.xml",
     3, "*warning: both can get stuck*stays open*", ""},
    {"sed 's/name=\"shop\"/name=\"shop_2\"/' shop.bpel >2.bpel; "
     "bpelnet check --together 2.bpel shop.bpel shop.bpel",
     0, "*warning: shop_3 shares no channel with the other services*--wire*", ""},
    {"bpelnet partner shop.bpel -o p.owfn; echo 'TRANSITION x CONSUME q0; PRODUCE q0, "
     "customer.order;' >>p.owfn; bpelnet partner shop.bpel --fits p.owfn",
     1, "*must not take the last step*2. customer.order: the partner sends it*", ""},
    {"echo 'PLACE i, o; OUTPUT x; INITIALMARKING i; FINALMARKING o; TRANSITION loud CONSUME i; "
     "PRODUCE o, x; TRANSITION quiet CONSUME i; PRODUCE o;' >s.owfn; "
     "bpelnet partner s.owfn -o p.bpel",
     0, "*: controllable*", "p.bpel: warning: *both to receive and to have ended*"},
    {"echo 'PLACE i; INPUT a; OUTPUT x; INITIALMARKING i; FINALMARKING i; TRANSITION echo "
     "CONSUME i, a; PRODUCE i, x;' >s.owfn; bpelnet partner s.owfn -o p.bpel",
     0, "*: controllable*", "p.bpel: warning: *loop over the variable 'state'*"},
    {"bpelnet partner customer.bpel -o p.bpel; grep 'partnerLink name=.user' p.bpel | grep -c "
     "myRole",
     1, "*: controllable*\n0\n", ""},
    {"bpelnet compile customer.bpel shop.bpel -o both.owfn; bpelnet check both.owfn", 1,
     "*[deadlock]*", "*"},
    {"bpelnet compile --open shop.bpel --to lola", 0, "*CONSUME*customer.order:1*", "*"},
    {"bpelnet compile shop.bpel -o s.owfn; bpelnet states s.owfn; bpelnet check s.owfn", 0,
     "*states*s.owfn: sound*", "*every message is there*"},
    {"bpelnet partner shop.bpel -o p.owfn -o p.bpel -o p.dot --guideline g.json && cat g.json "
     "&& bpelnet check --together shop.bpel p.owfn && bpelnet partner shop.bpel --fits p.bpel",
     0, "*has 5 states and 5 edges*\"needs\":[[\"final\"]]*: sound*fits p.bpel*", ""},
    {"bpelnet partner secretive-shop.bpel", 1, "*:17: error: *[hidden-choice]*not controllable*",
     ""},
    {"bpelnet partner shop.bpel --fits customer.bpel", 1,
     "*customer.bpel:14: error: *would have to send 'customer.pay'*does not fit*", ""},
    {"bpelnet partner shop.bpel --replaces shop.bpel", 0, "*can replace*", ""},
    {"bpelnet partner shop.bpel --replaces mended-shop.bpel --format json", 1,
     "*\"replaces\": false*lost-partner*\"trace\": [{\"name\": \"customer.order\"*", ""},
    {"bpelnet partner shop.bpel --max-states 2 --format json", 3, "*\"controllable\": null*limit*",
     ""},
    {"bpelnet partner absent.owfn --format json", 2, "*\"controllable\": null*unreadable*", ""},
    {"bpelnet partner sound.lola -o p.txt", 2, "", "*must end in*"},
    {"bpelnet check --bound 2 sound.lola", 2, "", "*need --together*"},
};

START_TEST(the_shop_behaves_as_documented)
{
    assert_session("cp \"$SOURCE_DIR\"/examples/shop/* . && chmod u+w *; ", &SESSIONS[_i]);
}
END_TEST

void add_service_tests(Suite *suite)
{
    TCase *tests = add_folder_case(suite, "services");
    tcase_add_loop_test(tests, the_shop_behaves_as_documented, 0, G_N_ELEMENTS(SESSIONS));
}
