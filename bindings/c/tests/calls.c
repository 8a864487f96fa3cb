/* Tries the C interface with good and bad arguments. Run it from the root of the repository. */

#include <math.h>
#include <string.h>

#include "expect.h"

#define FAILS(call, status, words) EXPECT((call) == (status) && strstr(cf_last_error(), words))

static const CfInput NOTHING = {0};

static CfLevel gun(void) {
    CfLevel level;
    OK(cf_level_load("bindings/fixtures/gun.ron", &level));
    return level;
}

/* Steps until an event of this kind comes. */
static CfEvent next_event(CfWorld world, CfEventKind kind) {
    for (int frame = 0; frame < 10000; frame++) {
        CfEvent events[256];
        size_t count;
        OK(cf_world_step(world, &NOTHING));
        OK(cf_world_events(world, events, 256, &count));
        for (size_t index = 0; index < count; index++) {
            if (events[index].kind == kind) {
                return events[index];
            }
        }
    }
    fprintf(stderr, "no event of kind %u\n", kind);
    exit(1);
}

static void bad_files_say_where_and_why(void) {
    CfLevel level = 0;
    const char *misspelt = "Pattern(\n  emiters: [])";
    const char *later = "Pattern(version: 99)";
    FAILS(cf_level_load("nowhere.ron", &level), CF_STATUS_IO, "nowhere.ron");
    FAILS(cf_level_from_bytes((const uint8_t *)misspelt, strlen(misspelt), &level), CF_STATUS_BAD_FILE, "2:3:");
    FAILS(cf_level_from_bytes((const uint8_t *)later, strlen(later), &level), CF_STATUS_TOO_NEW, "upgrade");
    FAILS(cf_level_load("\xff.ron", &level), CF_STATUS_BAD_ARGUMENT, "`path` is not UTF-8");
    EXPECT(level == 0);
}

static void bad_pointers_and_handles_are_errors(void) {
    CfLevel level = gun();
    CfWorld world, next;
    CfText text;
    size_t count;
    FAILS(cf_level_load(NULL, &level), CF_STATUS_BAD_ARGUMENT, "`path` is null");
    FAILS(cf_level_from_bytes(NULL, 9, &level), CF_STATUS_BAD_ARGUMENT, "`bytes` is null");
    FAILS(cf_level_names(level, 77, &text), CF_STATUS_BAD_ARGUMENT, "77");
    FAILS(cf_world_new(level, NULL), CF_STATUS_BAD_ARGUMENT, "`result` is null");
    FAILS(cf_world_new(0, &world), CF_STATUS_BAD_HANDLE, "level");
    OK(cf_world_new(level, &world));
    FAILS(cf_world_step(world, NULL), CF_STATUS_BAD_ARGUMENT, "`input` is null");
    FAILS(cf_world_step(level, &NOTHING), CF_STATUS_BAD_HANDLE, "world");
    FAILS(cf_world_bullets(world, NULL, 5, &count), CF_STATUS_BAD_ARGUMENT, "`buffer` is null");
    FAILS(cf_world_bullets(world, NULL, 0, NULL), CF_STATUS_BAD_ARGUMENT, "`count` is null");
    OK(cf_world_clone(world, &next));
    OK(cf_world_free(world));
    OK(cf_level_free(level));
    FAILS(cf_world_step(world, &NOTHING), CF_STATUS_BAD_HANDLE, "freed");
    FAILS(cf_world_free(world), CF_STATUS_BAD_HANDLE, "freed");
    OK(cf_world_step(next, &NOTHING));
}

static void bullets_and_events_cross_whole(void) {
    CfLevel level = gun();
    CfWorld world;
    CfBullet bullet = {.id = 77};
    CfStanding standing;
    CfText names;
    size_t count;
    OK(cf_level_names(level, CF_NAMES_OF_TAGS, &names));
    EXPECT(strcmp(names, "hot\nslow") == 0);
    OK(cf_world_new(level, &world));
    EXPECT(strcmp(next_event(world, CF_EVENT_KIND_CUE).name, "pew") == 0);
    FAILS(cf_world_bullets(world, &bullet, 0, &count), CF_STATUS_SHORT_BUFFER, "there are 1");
    EXPECT(count == 1 && bullet.id == 77);
    OK(cf_world_bullets(world, &bullet, 1, &count));
    EXPECT(bullet.position[1] == 124 && bullet.velocity[1] == 4 && bullet.heading == 90);
    EXPECT(bullet.shape == 4 && bullet.team == CF_TEAM_ENEMY && bullet.colour[2] == 0x30);

    /* The gap of 440 px closes to the two radii, 7 px, during the 109th move. */
    CfEvent hit = next_event(world, CF_EVENT_KIND_PLAYER_HIT);
    OK(cf_world_standing(world, &standing));
    EXPECT(standing.frame == 109 && standing.lives == -1 && !standing.is_platformer);
    EXPECT(hit.id == CF_PLAYER && hit.by == bullet.id && hit.shooter == 1 && hit.damage == 2.5f);
    EXPECT(strcmp(hit.name, "bolt") == 0 && strcmp(hit.tags, "hot\nslow") == 0);
}

static void a_guest_fires_to_the_right_at_a_box(void) {
    CfLevel level;
    CfWorld world;
    CfActor actor;
    CfStanding standing;
    uint64_t muzzle, box;
    OK(cf_level_bullets_only(gun(), &level));
    OK(cf_world_new(level, &world));
    OK(cf_guest_add(world, &(CfGuest){.position = {100, 100}, .turn = -90}, &muzzle));
    OK(cf_guest_add(world, &(CfGuest){.team = CF_TEAM_PLAYER, .position = {215, 130}, .hit_box = {20, 80}}, &box));
    FAILS(cf_guest_add(world, &(CfGuest){.team = 2}, &box), CF_STATUS_BAD_ARGUMENT, "not a team");
    FAILS(cf_guest_start_pattern(world, muzzle, "Gun"), CF_STATUS_NOT_FOUND, "Gün");
    FAILS(cf_guest_move(world, 999, 0, 0), CF_STATUS_NOT_FOUND, "999");
    FAILS(cf_guest_set_parameter(world, muzzle, "pase", 1), CF_STATUS_NOT_FOUND, "has [\"pace\"]");
    OK(cf_guest_start_pattern(world, muzzle, "Gün"));
    OK(cf_guest_set_parameter(world, muzzle, "pace", 10));
    CfEvent hit = next_event(world, CF_EVENT_KIND_GUEST_HIT);
    OK(cf_world_standing(world, &standing));
    EXPECT(hit.id == box && hit.shooter == muzzle && fabsf(hit.position[0] - 205) < 0.01f && standing.frame == 11);
    EXPECT(next_event(world, CF_EVENT_KIND_PATTERNS_ENDED).id == muzzle);
    OK(cf_world_remove(world, box));
    FAILS(cf_world_actor(world, box, &actor), CF_STATUS_NOT_FOUND, "no actor");
}

static void a_stage_is_drawn_with_its_art_and_has_a_boss(void) {
    CfLevel level;
    CfWorld world, restored;
    CfDrawList list;
    CfRect camera;
    CfFrame frame;
    CfBoss boss;
    CfText problems;
    OK(cf_level_load("maps/stage1.ron", &level));
    OK(cf_world_with_options(level, 7, 0.25f, 10000, &world));
    FAILS(cf_world_boss(world, &boss), CF_STATUS_NOT_FOUND, "no boss");
    while (cf_world_boss(world, &boss) != CF_STATUS_OK) {
        next_event(world, CF_EVENT_KIND_ENEMY_ENTERED);
    }
    EXPECT(boss.phases_done == 0 && boss.phase_count > 0 && boss.name[0] != 0);

    OK(cf_draw_list_new(&list));
    OK(cf_world_camera(world, 1, &camera));
    OK(cf_draw_list_update(list, world, &camera, 1, 1, &frame));
    OK(cf_draw_list_problems(list, &problems));
    EXPECT(problems[0] == 0);
    uint32_t quads = 0, images = 0;
    for (uint32_t index = 0; index < frame.batch_count; index++) {
        CfTexture texture;
        OK(cf_draw_list_texture(list, frame.batches[index].texture, &texture));
        EXPECT(frame.batches[index].first == quads);
        quads += frame.batches[index].count;
        images += !texture.is_smooth;
    }
    EXPECT(quads == frame.instance_count && images > 0);
    EXPECT(frame.instances[0].across[0] >= camera.width);
    FAILS(cf_world_from_bytes(level, (const uint8_t *)"SavedWorld(", 11, &restored), CF_STATUS_BAD_FILE, "damaged");
}

int main(void) {
    bad_files_say_where_and_why();
    bad_pointers_and_handles_are_errors();
    bullets_and_events_cross_whole();
    a_guest_fires_to_the_right_at_a_box();
    a_stage_is_drawn_with_its_art_and_has_a_boss();
    puts("The C interface passes.");
    return 0;
}
