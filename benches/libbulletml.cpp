// The least that a game needs around libbulletml. Usage: peer FILE FRAMES. Prints the moves and the seconds.
#include <bulletml/bulletmlparser.h>

#include <bulletml/bulletmlparser-tinyxml.h>
#include <bulletml/bulletmlrunner.h>

#include <chrono>
#include <cmath>
#include <iostream>
#include <optional>
#include <string>
#include <vector>

struct Shot;
static std::vector<Shot*> shots;
static int turn = 0;

struct Mind final : BulletMLRunner {
    Shot& own;
    Mind(BulletMLParser* parser, Shot& own) : BulletMLRunner(parser), own(own) {}
    Mind(BulletMLState* state, Shot& own) : BulletMLRunner(state), own(own) {}
    int getTurn() override { return turn; }
    double getRank() override { return 0.5; }
    double getRand() override { return 0.5; }
    double getDefaultSpeed() override { return 1; }
    double getAimDirection() override;
    double getBulletDirection() override;
    double getBulletSpeed() override;
    void doChangeDirection(double degrees) override;
    void doChangeSpeed(double speed) override;
    void doVanish() override;
    void createSimpleBullet(double degrees, double speed) override;
    void createBullet(BulletMLState* state, double degrees, double speed) override;
};

struct Shot {
    double x, y, speed, degrees = 0, east = 0, north = 1;
    bool is_gone = false;
    std::optional<Mind> mind = {};
    Shot* point(double to) {
        degrees = to;
        sincos(to * M_PI / 180, &east, &north);
        return this;
    }
};

double Mind::getAimDirection() { return std::atan2(-own.x, own.y - 400) * 180 / M_PI; }
double Mind::getBulletDirection() { return own.degrees; }
double Mind::getBulletSpeed() { return own.speed; }
void Mind::doChangeDirection(double degrees) { own.point(degrees); }
void Mind::doChangeSpeed(double speed) { own.speed = speed; }
void Mind::doVanish() { own.is_gone = true; }
void Mind::createSimpleBullet(double degrees, double speed) { shots.push_back((new Shot{own.x, own.y, speed})->point(degrees)); }
void Mind::createBullet(BulletMLState* state, double degrees, double speed) {
    createSimpleBullet(degrees, speed);
    shots.back()->mind.emplace(state, *shots.back());
}

int main(int, char** arguments) {
    BulletMLParserTinyXML parser(arguments[1]);
    parser.build();
    Shot enemy{0, 0, 0};
    enemy.point(180)->mind.emplace(static_cast<BulletMLParser*>(&parser), enemy);
    size_t moves = 0;
    const auto start = std::chrono::steady_clock::now();
    for (const int frames = std::stoi(arguments[2]); turn < frames; turn++) {
        enemy.mind->run();
        size_t kept = 0;
        for (size_t at = 0; at < shots.size(); at++) {
            Shot* shot = shots[at];
            if (shot->mind) shot->mind->run();
            shot->x += shot->east * shot->speed;
            shot->y -= shot->north * shot->speed;
            if (shot->is_gone) delete shot;
            else shots[kept++] = shot;
        }
        shots.resize(kept);
        moves += kept;
    }
    std::cout << moves << ' ' << std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count() << std::endl;
}
