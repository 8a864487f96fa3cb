// Each motion as a game would write it: a plain loop over an array of bullets, with the platform's
// trigonometry. It moves them, and counts those that have left the playfield or touch the player.
//
// Usage: peer MOTION COUNT FRAMES. Prints the nanoseconds for each bullet and frame.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define RADIANS(degrees) ((degrees) * 0.017453292f)
#define HALF_TURN RADIANS(180)

typedef struct {
    float x, y;
    // The centre of a figure, and the unit vector along which that flies.
    float centre_x, centre_y, forward_x, forward_y;
    float heading, speed, age, radius;
    // What these mean depends on the motion.
    float size, rate, ratio;
} Bullet;

static const float player_x = 1000, player_y = 1500;

static void fly(Bullet *bullet) {
    bullet->x += cosf(bullet->heading) * bullet->speed;
    bullet->y += sinf(bullet->heading) * bullet->speed;
}

// Moves the centre on, and puts the bullet so far along and across its way from there.
static void trace(Bullet *bullet, float along, float across) {
    bullet->centre_x += bullet->forward_x * bullet->speed;
    bullet->centre_y += bullet->forward_y * bullet->speed;
    bullet->x = bullet->centre_x + bullet->forward_x * along - bullet->forward_y * across;
    bullet->y = bullet->centre_y + bullet->forward_y * along + bullet->forward_x * across;
}

static float next_angle(Bullet *bullet) {
    bullet->age += 1;
    return bullet->rate * bullet->age;
}

static void spiral(Bullet *bullet) {
    bullet->heading += bullet->rate;
    fly(bullet);
}

static void wave(Bullet *bullet) {
    trace(bullet, 0, bullet->size * sinf(next_angle(bullet)));
}

static void orbit(Bullet *bullet) {
    float angle = next_angle(bullet);
    trace(bullet, bullet->size * cosf(angle), bullet->size * sinf(angle));
}

static void rose(Bullet *bullet) {
    float angle = next_angle(bullet);
    float radius = bullet->size * cosf(bullet->ratio * angle);
    trace(bullet, radius * cosf(angle), radius * sinf(angle));
}

static void lissajous(Bullet *bullet) {
    float angle = next_angle(bullet);
    trace(bullet, bullet->size * sinf(bullet->ratio * angle), bullet->size * sinf(angle));
}

static void homing(Bullet *bullet) {
    float turn = atan2f(player_y - bullet->y, player_x - bullet->x) - bullet->heading;
    while (turn > HALF_TURN) turn -= 2 * HALF_TURN;
    while (turn < -HALF_TURN) turn += 2 * HALF_TURN;
    if (turn > bullet->rate) turn = bullet->rate;
    if (turn < -bullet->rate) turn = -bullet->rate;
    bullet->heading += turn;
    fly(bullet);
}

// The default formulas: 30 sin(4t) and 30 - 30 cos(4t).
static void formula(Bullet *bullet) {
    bullet->age += 1;
    float angle = RADIANS(4) * bullet->age;
    trace(bullet, 30 * sinf(angle), 30 - 30 * cosf(angle));
}

// This is inlined for each motion, so that the loop has no call of its own.
static inline __attribute__((always_inline)) long play(
    void (*move)(Bullet *), Bullet *bullets, int count, int frames
) {
    long events = 0;
    for (int frame = 0; frame < frames; frame++) {
        for (Bullet *bullet = bullets; bullet < bullets + count; bullet++) {
            move(bullet);
            float dx = bullet->x - player_x;
            float dy = bullet->y - player_y;
            float reach = bullet->radius + 3;
            events += dx * dx + dy * dy < reach * reach;
            events += bullet->x < -50 || bullet->x > 2050 || bullet->y < -50 || bullet->y > 2050;
        }
    }
    return events;
}

static float random_up_to(float limit) {
    return limit * (float)rand() / (float)RAND_MAX;
}

static double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec + now.tv_nsec * 1e-9;
}

int main(int argument_count, char **arguments) {
    if (argument_count != 4) return 2;
    const char *motion = arguments[1];
    int count = atoi(arguments[2]);
    int frames = atoi(arguments[3]);
    Bullet *bullets = calloc(count, sizeof(Bullet));
    if (!bullets) return 1;
    for (Bullet *bullet = bullets; bullet < bullets + count; bullet++) {
        bullet->heading = random_up_to(2 * HALF_TURN);
        bullet->forward_x = cosf(bullet->heading);
        bullet->forward_y = sinf(bullet->heading);
        bullet->x = bullet->centre_x = 100 + random_up_to(1800);
        bullet->y = bullet->centre_y = 100 + random_up_to(1800);
        bullet->speed = 0.01f + random_up_to(0.05f);
        bullet->radius = 4;
        bullet->size = 40;
        // All share one phase, which lets the branches of the trigonometry be predicted.
        bullet->rate = RADIANS(2);
        bullet->ratio = 3;
    }

    double start = seconds_now();
    long events;
    if (!strcmp(motion, "Spiral")) events = play(spiral, bullets, count, frames);
    else if (!strcmp(motion, "Wave")) events = play(wave, bullets, count, frames);
    else if (!strcmp(motion, "Orbit")) events = play(orbit, bullets, count, frames);
    else if (!strcmp(motion, "Rose")) events = play(rose, bullets, count, frames);
    else if (!strcmp(motion, "Lissajous")) events = play(lissajous, bullets, count, frames);
    else if (!strcmp(motion, "Homing")) events = play(homing, bullets, count, frames);
    else if (!strcmp(motion, "Formula")) events = play(formula, bullets, count, frames);
    else return 2;
    // Printing the events keeps the compiler from dropping the tests.
    printf("%f %ld\n", (seconds_now() - start) * 1e9 / count / frames, events);
    free(bullets);
    return 0;
}
