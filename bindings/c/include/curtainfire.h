// Curtainfire: plays exported levels and bullet patterns, bit for bit as the editor does.
// cbindgen writes this file from the Rust source. Do not edit it.
//
// - Every function but cf_last_error returns a CfStatus. Unless that is CF_STATUS_OK, cf_last_error says why.
// - Levels, worlds and draw lists are handles. 0 is never one, and none is given out twice.
// - A null pointer is an error. Any other must be valid, and text is UTF-8 that ends with a zero.
// - A function that fills a buffer always sets `count` to what there is. If that is more than `capacity`, it
//   writes nothing and returns CF_STATUS_SHORT_BUFFER. The buffer may be null if the capacity is 0.
// - Lengths are pixels, y points down, and a heading of 90 degrees is down. A flag is 0 or 1.
// - Any thread may call any function. Calls on one handle wait for each other.

#ifndef CURTAINFIRE_H
#define CURTAINFIRE_H

#include <stddef.h>
#include <stdint.h>

// The names that `cf_level_names` lists.
#define CF_NAMES_OF_PATTERNS 0

#define CF_NAMES_OF_PARAMETERS 1

#define CF_NAMES_OF_CUES 2

#define CF_NAMES_OF_TAGS 3

// The bits of `CfInput.buttons`.
#define CF_BUTTON_LEFT 1

#define CF_BUTTON_RIGHT 2

#define CF_BUTTON_UP 4

#define CF_BUTTON_DOWN 8

#define CF_BUTTON_JUMP 16

#define CF_BUTTON_FIRE 32

#define CF_BUTTON_FOCUS 64

#define CF_BUTTON_BOMB 128

#define CF_BUTTON_DASH 256

// What a batch shows: the background, layers, walls and blocks.
#define CF_SUBJECT_SCENERY 0

// The player, enemies, bodies, pickups, checkpoints and exits.
#define CF_SUBJECT_ACTORS 1

// Bullets, lasers and force fields.
#define CF_SUBJECT_BULLETS 2

// Whose side a guest or a bullet is on. Bullets hit the other side.
#define CF_TEAM_ENEMY 0

#define CF_TEAM_PLAYER 1

// The id of the level's own player.
#define CF_PLAYER 0

// Stands where there is no id.
#define CF_NO_ID 9223372036854775807

// How a call went.
enum CfStatus
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // It worked.
  CF_STATUS_OK,
  // A pointer is null, text is not UTF-8, or a number is none of those that are allowed.
  CF_STATUS_BAD_ARGUMENT,
  // A handle is 0, has been freed, or is of another kind.
  CF_STATUS_BAD_HANDLE,
  // There is more than the buffer holds.
  CF_STATUS_SHORT_BUFFER,
  // Nothing has this id or this name.
  CF_STATUS_NOT_FOUND,
  // A file could not be read.
  CF_STATUS_IO,
  // A file has a mistake, or is damaged.
  CF_STATUS_BAD_FILE,
  // A file was made by a later version.
  CF_STATUS_TOO_NEW,
  // A world was saved in another level.
  CF_STATUS_CHANGED,
  // The library has a fault. The handles that the call was given can only be freed.
  CF_STATUS_PANIC,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum CfStatus CfStatus;
#else
typedef uint32_t CfStatus;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What happened. Each kind says what the fields of its event hold, and later versions may add kinds.
enum CfEventKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // `id` fired a volley of `amount` bullets.
  CF_EVENT_KIND_FIRED,
  // `id` sent the cue `name`, for a sound or a shake.
  CF_EVENT_KIND_CUE,
  // The player was hurt, by a bullet, an enemy or a kill region unless there is no `by`.
  CF_EVENT_KIND_PLAYER_HIT,
  // The player was sent back to a checkpoint.
  CF_EVENT_KIND_DIED,
  // The guest `id` was struck by a bullet.
  CF_EVENT_KIND_GUEST_HIT,
  // A bullet entered the graze ring of `id`.
  CF_EVENT_KIND_GRAZED,
  // The enemy `id` was struck by a bullet.
  CF_EVENT_KIND_ENEMY_HIT,
  // The enemy `id` went on to the phase `amount`, where the first is 0.
  CF_EVENT_KIND_PHASE_CHANGED,
  // The player collected the pickup `id`, which gives `amount` of `name`: "score", "power", "life", "bomb",
  // "health" or "other".
  CF_EVENT_KIND_COLLECTED,
  // The player entered the region `id`, which is called `name`.
  CF_EVENT_KIND_REGION_ENTERED,
  // The level is finished, by the exit `id` and `name` if there is one.
  CF_EVENT_KIND_FINISHED,
  // The enemy `id` was destroyed, for a score of `amount`.
  CF_EVENT_KIND_ENEMY_DESTROYED,
  // The player's bomb cleared `amount` bullets.
  CF_EVENT_KIND_BOMBED,
  // The player beat a phase of `id` without a hit or a bomb, for a score of `amount`.
  CF_EVENT_KIND_BONUS_WON,
  // The player lost their last life.
  CF_EVENT_KIND_LOST,
  // The player came into the room `name`, with the number `amount`. All ids of the last room are gone.
  CF_EVENT_KIND_ROOM_ENTERED,
  // A bullet vanished at a wall, or bounced off it.
  CF_EVENT_KIND_WALL_HIT,
  // The enemy `id` appeared. `name` is that of its type.
  CF_EVENT_KIND_ENEMY_ENTERED,
  // The enemy `id` is gone, for whatever reason.
  CF_EVENT_KIND_ENEMY_LEFT,
  // The patterns of the guest `id` have nothing left to fire.
  CF_EVENT_KIND_PATTERNS_ENDED,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum CfEventKind CfEventKind;
#else
typedef uint32_t CfEventKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// UTF-8 text that ends with a zero.
typedef const char *CfText;

// A loaded export. Any number of worlds can play it, and they outlive it.
typedef uint32_t CfLevel;

// A level being played.
typedef uint32_t CfWorld;

// What the player does during one frame. All zeros is nothing.
typedef struct {
  // The CF_BUTTON bits of those that are held.
  uint32_t buttons;
  // Unless both are 0, it steers in place of the direction buttons. Each axis runs from -1 to 1.
  float stick[2];
  // Whether to put the player at `position` rather than steer them, as for a mouse.
  uint32_t has_position;
  float position[2];
} CfInput;

// An area of the map.
typedef struct {
  float left;
  float top;
  float width;
  float height;
} CfRect;

// What the editor shows of a world, without overlays and text, as textured quads.
typedef uint32_t CfDrawList;

// A part of a texture, drawn on a parallelogram in the pixels of the map. Draw it without culling.
typedef struct {
  // Where the top left of the part goes.
  float corner[2];
  // From there to where its top right goes.
  float across[2];
  // From there to where its bottom left goes.
  float down[2];
  // The x, y, width and height of the part, as shares of the texture.
  float part[4];
  // Red, green, blue and alpha, by which the texture is multiplied. It is premultiplied.
  uint8_t tint[4];
} CfInstance;

// A run of instances that can be drawn in one call. Blend each with ONE, ONE_MINUS_SRC_ALPHA.
typedef struct {
  // An id for `cf_draw_list_texture`.
  uint32_t texture;
  // A CF_SUBJECT constant.
  uint32_t subject;
  // The index of its first instance.
  uint32_t first;
  uint32_t count;
} CfBatch;

// The quads of one frame, from back to front. They last until the list is updated again or freed.
typedef struct {
  const CfInstance *instances;
  const CfBatch *batches;
  uint32_t instance_count;
  uint32_t batch_count;
} CfFrame;

// An image that batches draw from.
typedef struct {
  // Four bytes for each pixel, row by row from the top and premultiplied. They last until the list is
  // updated again or freed.
  const uint8_t *rgba;
  uint32_t width;
  uint32_t height;
  // Whether to sample it with a linear filter, rather than take the nearest pixel.
  uint32_t is_smooth;
} CfTexture;

// Something of the game's own that fires patterns, is aimed at, or is hit. Start from all zeros, which is
// an enemy's muzzle that nothing hits.
typedef struct {
  // A CF_TEAM constant.
  uint32_t team;
  float position[2];
  // The radius of its circle, or of its capsule.
  float hit_radius;
  // Unless it is 0, the width and height of an upright box that takes the circle's place.
  float hit_box[2];
  // Unless it is 0, the circle is drawn out into a capsule, from this offset to its opposite.
  float capsule_end[2];
  float graze_radius;
  // How far its patterns are turned, clockwise and in degrees.
  float turn;
  // The factor on every length and speed in its patterns. 0 counts as 1.
  float scale;
  // Whether left and right are swapped in its patterns.
  uint32_t is_mirrored;
} CfGuest;

// Something that happened during a step. What does not apply to its kind is CF_NO_ID, 0 or empty.
typedef struct {
  // Whom or what it is about.
  uint64_t id;
  // The bullet, or what else hurt the player.
  uint64_t by;
  // Whose pattern that bullet came from.
  uint64_t shooter;
  CfEventKind kind;
  uint32_t amount;
  float position[2];
  float normal[2];
  // For a bullet, the name of its emitter. It lasts as long as the world.
  CfText name;
  // The tags of the bullet, one on each line.
  CfText tags;
  // The damage of the bullet.
  float damage;
} CfEvent;

// A live bullet, for a game that draws or reflects bullets in its own way.
typedef struct {
  uint64_t id;
  float position[2];
  // In pixels per frame.
  float velocity[2];
  // The way that it points, in degrees.
  float heading;
  float hit_radius;
  // The radius to draw.
  float size;
  // From 0: orb, ring, rice, needle, star, diamond, arrow, petal, card, knife, bubble, butterfly, heart,
  // crescent and cross.
  uint32_t shape;
  // A CF_TEAM constant.
  uint32_t team;
  // Red, green, blue and 255.
  uint8_t colour[4];
} CfBullet;

// The player, an enemy, a body or a guest.
typedef struct {
  uint64_t id;
  float position[2];
  float velocity[2];
  float hit_radius;
  // For an enemy that can be hurt, the share that is left of its phase's hit points. Otherwise -1.
  float health;
} CfActor;

// How a run stands. What the level's rules do not count is -1.
typedef struct {
  uint64_t score;
  // The number of steps so far.
  uint32_t frame;
  uint32_t bullet_count;
  uint32_t power;
  int32_t lives;
  int32_t bombs;
  int32_t hit_points;
  int32_t full_hit_points;
  // Whether the player has reached an exit, or the stage has ended.
  uint32_t is_finished;
  // Whether the player has no life left.
  uint32_t is_lost;
  // Whether the player is a hero who runs and jumps, rather than a ship.
  uint32_t is_platformer;
} CfStanding;

// How the fight with a boss stands. Its texts last as long as the world.
typedef struct {
  uint64_t id;
  uint32_t phases_done;
  uint32_t phase_count;
  // The share that is left of the phase's hit points, or -1 if nothing hurts it.
  float health;
  // The time that the phase has left, or -1 if it has no limit.
  int32_t frames_left;
  // The bonus that can still be won in this phase.
  uint32_t bonus;
  uint32_t is_shielded;
  CfText name;
  CfText phase_name;
} CfBoss;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Why this thread's last failed call did not work. It is never null, and lasts until the next call that fails.
CfText cf_last_error(void);

// Reads an export, or any pattern, map or project with the files that it links to.
CfStatus cf_level_load(CfText path, CfLevel *result);

// Reads an export from memory, which you may free afterwards.
CfStatus cf_level_from_bytes(const uint8_t *bytes, size_t length, CfLevel *result);

// Makes a level with the same patterns and walls, and no player, enemies or scrolling, for a game that adds guests.
CfStatus cf_level_bullets_only(CfLevel level,
                               CfLevel *result);

// Makes a level that knows the patterns of another too.
CfStatus cf_level_with_patterns_of(CfLevel level, CfLevel other, CfLevel *result);

// Lists names, one on each line. `kind` is a CF_NAMES_OF constant. The text lasts as long as the level.
CfStatus cf_level_names(CfLevel level,
                        uint32_t kind,
                        CfText *result);

// Frees a level.
CfStatus cf_level_free(CfLevel level);

// Makes frame 0 of a level, with the seed 1, the rank 0.5 and at most 2,000,000 bullets.
CfStatus cf_world_new(CfLevel level, CfWorld *result);

// Makes frame 0 of a level. The rank is the difficulty: 0.25 is Easy, 0.5 Normal, 0.75 Hard and 1 Lunatic.
CfStatus cf_world_with_options(CfLevel level,
                               uint64_t seed,
                               float rank,
                               uint32_t max_bullets,
                               CfWorld *result);

// Makes a snapshot, to rewind or roll back to. It is far quicker than a save.
CfStatus cf_world_clone(CfWorld world, CfWorld *result);

// Writes the whole state, for a save game or a player who joins late. It is the same on every platform.
CfStatus cf_world_to_bytes(CfWorld world,
                           uint8_t *buffer,
                           size_t capacity,
                           size_t *count);

// Makes the world that `cf_world_to_bytes` saved, in the same level.
CfStatus cf_world_from_bytes(CfLevel level, const uint8_t *bytes, size_t length, CfWorld *result);

// Plays one frame. Call it 60 times a second.
CfStatus cf_world_step(CfWorld world, const CfInput *input);

// Frees a world, and every text that it has handed out.
CfStatus cf_world_free(CfWorld world);

// Changes the difficulty, which runs from 0 to 1.
CfStatus cf_world_set_rank(CfWorld world, float rank);

// Sets every pattern's parameter of this name.
CfStatus cf_world_set_parameter(CfWorld world, CfText name, float value);

// Switches a flag. Doors follow in the next step.
CfStatus cf_world_set_flag(CfWorld world, CfText name, uint32_t is_on);

// Sets the player's power.
CfStatus cf_world_set_power(CfWorld world, uint32_t power);

// Sets the player's lives, where the level's rules count them.
CfStatus cf_world_set_lives(CfWorld world, uint32_t lives);

// Sets the player's bombs, where the level's rules have them.
CfStatus cf_world_set_bombs(CfWorld world, uint32_t bombs);

// Puts the player here, at rest.
CfStatus cf_world_place_player(CfWorld world, float x, float y);

// Keeps the player from harm for the next steps.
CfStatus cf_world_protect_player(CfWorld world, uint32_t frames);

// Takes hit points from an enemy during the next step.
CfStatus cf_world_damage_enemy(CfWorld world, uint64_t enemy, float damage);

// Says which part of a level of bullets only is on the screen. Bullets that leave it are removed.
CfStatus cf_world_set_field(CfWorld world, const CfRect *field);

// Has enemy patterns aim at this point. With NaN they aim at the nearest opponent again.
CfStatus cf_world_set_target(CfWorld world, float x, float y);

// Removes a team's bullets that touch a circle, and counts them. An infinite radius clears all.
CfStatus cf_world_clear_bullets(CfWorld world,
                                uint32_t team,
                                float x,
                                float y,
                                float radius,
                                uint32_t *result);

// Bounces a bullet off a mirror with this normal, and puts it on a team.
CfStatus cf_world_reflect_bullet(CfWorld world,
                                 uint64_t bullet,
                                 float normal_x,
                                 float normal_y,
                                 uint32_t team);

// Has each bullet with a tag run a routine of its pattern in the next step, and counts them.
CfStatus cf_world_signal(CfWorld world, CfText tag, CfText routine, uint32_t *result);

// Removes a guest with its patterns, or a bullet.
CfStatus cf_world_remove(CfWorld world, uint64_t id);

// Makes an empty draw list. Keep it from frame to frame, since it holds the decoded images.
CfStatus cf_draw_list_new(CfDrawList *result);

// Describes an area of a world, such as its camera. Quads may reach beyond that, so clip to it. `zoom` is how
// many pixels of the screen one of the map will cover. `blend` is as for `cf_world_camera`.
CfStatus cf_draw_list_update(CfDrawList list,
                             CfWorld world,
                             const CfRect *area,
                             float zoom,
                             float blend,
                             CfFrame *result);

// Copies the instances of the last update, for a language that cannot read them where they are.
CfStatus cf_draw_list_instances(CfDrawList list,
                                CfInstance *buffer,
                                size_t capacity,
                                size_t *count);

// Finds a texture. Its pixels never change, so upload it once. When this returns CF_STATUS_NOT_FOUND for an
// id, no batch will have that again and you can free your copy.
CfStatus cf_draw_list_texture(CfDrawList list,
                              uint32_t id,
                              CfTexture *result);

// Lists the images that could not be read, one on each line. The text lasts as long as the list.
CfStatus cf_draw_list_problems(CfDrawList list, CfText *result);

// Frees a draw list.
CfStatus cf_draw_list_free(CfDrawList list);

// Adds a guest, and gives its id. It stays until `cf_world_remove`.
CfStatus cf_guest_add(CfWorld world, const CfGuest *guest, uint64_t *result);

// Changes all of a guest at once, as for a respawn. It keeps its id and its patterns.
CfStatus cf_guest_replace(CfWorld world, uint64_t id, const CfGuest *guest);

// Has a guest travel to this point during the next step, meeting every bullet on the way.
CfStatus cf_guest_move(CfWorld world, uint64_t id, float x, float y);

// Sets how far a guest's patterns are turned, as for a twin-stick gun.
CfStatus cf_guest_turn(CfWorld world, uint64_t id, float degrees);

// Has bullets pass through a guest for the next steps.
CfStatus cf_guest_protect(CfWorld world, uint64_t id, uint32_t frames);

// Gives one guest its own value of a parameter.
CfStatus cf_guest_set_parameter(CfWorld world, uint64_t id, CfText name, float value);

// Starts a pattern on a guest, by its Name in the editor, beside any that it runs already.
CfStatus cf_guest_start_pattern(CfWorld world, uint64_t id, CfText name);

// Stops all of a guest's patterns. Their bullets fly on.
CfStatus cf_guest_stop_patterns(CfWorld world, uint64_t id);

// Copies what happened during the last step, in the order that it did.
CfStatus cf_world_events(CfWorld world, CfEvent *buffer, size_t capacity, size_t *count);

// Copies all live bullets, in no promised order.
CfStatus cf_world_bullets(CfWorld world, CfBullet *buffer, size_t capacity, size_t *count);

// Copies the level's live enemies and their parts.
CfStatus cf_world_enemies(CfWorld world, CfActor *buffer, size_t capacity, size_t *count);

// Finds the player, an enemy, a body or a guest.
CfStatus cf_world_actor(CfWorld world, uint64_t id, CfActor *result);

// Reads the score, the lives and the rest.
CfStatus cf_world_standing(CfWorld world, CfStanding *result);

// Reads how the fight with a boss stands. While there is none, this returns CF_STATUS_NOT_FOUND.
CfStatus cf_world_boss(CfWorld world, CfBoss *result);

// Reads the part of the map that is on the screen, between the last step at `blend` 0 and this one at 1.
CfStatus cf_world_camera(CfWorld world,
                         float blend,
                         CfRect *result);

// Reads whether a flag is on.
CfStatus cf_world_flag(CfWorld world, CfText name, uint32_t *result);

// Reads a fingerprint of the state, for checking that two runs agree.
CfStatus cf_world_state_hash(CfWorld world, uint64_t *result);

// Lists what has gone wrong in the patterns so far, one on each line. The text lasts as long as the world.
CfStatus cf_world_problems(CfWorld world,
                           CfText *result);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* CURTAINFIRE_H */
