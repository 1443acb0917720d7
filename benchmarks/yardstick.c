/* A speed limit to measure against: two players clear a Mansion with bare ammo, weapon and
 * action cards. It has no card text, characters, statistics or look-ahead, and its numbers are
 * round ones of no printed card. It prints its turns for each CPU second. */
#include <stdint.h>
#include <stdio.h>
#include <time.h>

enum { GAMES = 60000, SEATS = 2, LAST_ROUND = 200, HAND = 5, ROOM = 128, FOES = 30 };
enum { BOSS_HEALTH = 80, LEAST_TO_EXPLORE = 30, FALL_PENALTY = 20 };

typedef struct { int cost, money, draws, needs, damage, wanted; } Design;

/* In the order of buying. Ammo gives as much gold as ammo. */
static const Design DESIGNS[] = {
    {.cost = 100, .damage = 30, .wanted = 3},
    {.cost = 80, .needs = 40, .damage = 40, .wanted = 3},
    {.cost = 60, .money = 30, .wanted = 7},
    {.cost = 50, .needs = 40, .damage = 30, .wanted = 1},
    {.cost = 40, .draws = 2, .wanted = 1},
    {.cost = 30, .money = 20, .wanted = 4},
    {.needs = 20, .damage = 10},
    {.damage = 5},
    {.money = 10},
};
enum { DESIGN_COUNT = sizeof DESIGNS / sizeof *DESIGNS, HANDGUN = 6, KNIFE = 7, AMMO = 8 };

typedef struct { int count; uint8_t cards[ROOM]; } Zone;
typedef struct { int health, max_health, bought[DESIGN_COUNT]; Zone deck, hand, discard; } Seat;

static uint64_t state = 1;

/* A linear congruential generator, of which the top bits are used. */
static int below(int limit) {
    state = state * 6364136223846793005u + 1442695040888963407u;
    return (int)((state >> 32) * (uint64_t)limit >> 32);
}

static void add(Zone *zone, int card) { zone->cards[zone->count++] = (uint8_t)card; }

static void pour(Zone *from, Zone *into) {
    while (from->count) add(into, from->cards[--from->count]);
}

static int take_any(Zone *zone) {
    int place = below(zone->count), card = zone->cards[place];
    zone->cards[place] = zone->cards[--zone->count];
    return card;
}

static void draw(Seat *seat, int count) {
    for (; count > 0; count--) {
        if (!seat->deck.count) pour(&seat->discard, &seat->deck);
        if (seat->deck.count) add(&seat->hand, take_any(&seat->deck));
    }
}

/* Returns the damage that the hand deals. */
static int play_hand(Seat *seat) {
    int money = 0, actions = 1, held[DESIGN_COUNT] = {0}, damage = 0;
    for (int place = 0; place < seat->hand.count; place++) {
        int card = seat->hand.cards[place];
        held[card]++;
        money += DESIGNS[card].money;
        if (DESIGNS[card].draws && actions-- > 0) draw(seat, DESIGNS[card].draws);
    }
    for (int card = 0, ammo = money; card < DESIGN_COUNT; card++)
        for (; held[card] && DESIGNS[card].damage && DESIGNS[card].needs <= ammo; held[card]--) {
            ammo -= DESIGNS[card].needs;
            damage += DESIGNS[card].damage;
        }
    for (int card = 0; card < DESIGN_COUNT; card++)
        if (DESIGNS[card].cost <= money && seat->bought[card] < DESIGNS[card].wanted) {
            seat->bought[card]++;
            add(&seat->discard, card);
            break;
        }
    pour(&seat->hand, &seat->discard);
    draw(seat, HAND);
    return damage;
}

/* Returns its turns. A foe is its health, and strikes back with half of that. */
static int play_game(void) {
    Seat seats[SEATS] = {0};
    Zone mansion = {0};
    int turns = 0;
    for (int foe = 0; foe < FOES; foe++) add(&mansion, foe ? 10 + 5 * (foe % 9) : BOSS_HEALTH);
    for (Seat *seat = seats; seat < seats + SEATS; seat++) {
        seat->health = seat->max_health = 100;
        for (int n = 0; n < 10; n++) add(&seat->deck, n == 0 ? HANDGUN : n < 3 ? KNIFE : AMMO);
        draw(seat, HAND);
    }
    for (int turn = 0; turn < SEATS * LAST_ROUND; turn++) {
        Seat *seat = &seats[turn % SEATS];
        if (seat->max_health <= 0) continue;
        turns++;
        if (seat->health <= 0) {
            seat->health = seat->max_health -= FALL_PENALTY;
            continue;
        }
        int damage = play_hand(seat);
        if (damage < LEAST_TO_EXPLORE) continue;
        int foe = take_any(&mansion);
        if (damage >= foe && foe == BOSS_HEALTH) break;
        if (damage < foe) {
            seat->health -= foe / 2;
            add(&mansion, foe);
        }
    }
    return turns;
}

int main(void) {
    double turns = 0;
    for (int game = 0; game < GAMES; game++) turns += play_game();
    printf("%.0f\n", turns * CLOCKS_PER_SEC / (double)clock());
}
