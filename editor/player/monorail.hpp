// Monorail's reference player: where a train and its wagons are at any time.
//
// Fill a Track, a Config and a Train from the JSON of `monorail export`, and give them to a Player, the last class
// in this file. Monorail's docs/player.md is the manual, and docs/ride-rules.md states the rules.
//
// Units are centimetres, seconds and degrees. Axes are Unreal's: X forward, Y right, Z up, left-handed.
// It needs C++17 and the standard library. It says fmin and fmax because Windows makes macros of the shorter names.

#ifndef MONORAIL_PLAYER_HPP
#define MONORAIL_PLAYER_HPP

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace monorail {

// ---- What a game fills in. Members have the export's names and defaults. ----

struct Vec3 {
    double x = 0;
    double y = 0;
    double z = 0;
};

struct Point {
    std::string id;
    Vec3 position;
    double distance = 0; // baked
    Vec3 arrive;         // baked
    Vec3 leave;          // baked
};

enum class Stop { Timed, Lever, Pass };
enum class Align { Nose, Center };

struct Station {
    std::string id;
    double distance = 0; // baked
    Stop stop = Stop::Timed;
    double wait = 10;
    Align align = Align::Nose;
    double legSpeed = 0; // 0 when unset
};

struct Zone {
    std::string point;
    double offset = 0;
    double length = 0;
    double speed = 0;
};

struct Track {
    bool closed = false;
    double length = 0; // baked
    std::vector<Point> points;
    std::vector<Station> stations; // in the order of the baked list
    std::vector<Zone> zones;
};

struct CurveKey {
    double alpha = 0;
    double fraction = 0;
};

struct Feel {
    double swaySize = 0.6;
    double swayFrequency = 0.35;
    double launchPulse = 1.2;
    double brakePulse = -1.5;
    double slowNoiseSize = 0.35;
    double slowNoiseFrequency = 0.6;
    double fastNoiseSize = 0.15;
    double fastNoiseFrequency = 4;
    double shakeSpacing = 15000;
    double shakeLength = 2000;
    double shakeStrength = 1.5;
    double shakeFrequency = 2;
    double stiffness = 60;
    double damping = 0.5;
    std::uint32_t seed = 1;
};

struct Config {
    double maxSpeed = 1500;
    double accelDistance = 3000;
    double startSlowingDistance = 4000;
    double minApproachSpeed = 50;
    bool useCurves = false;
    double accelExponent = 0.5;
    double decelExponent = 0.5;
    std::vector<CurveKey> accelCurve = {{0, 0}, {1, 1}};
    std::vector<CurveKey> decelCurve = {{0, 0}, {1, 1}};
    double hangOffset = 450;
    Feel feel;
};

struct Wagon {
    double length = 1200;
    double gap = 60;
};

enum class AtEnd { Reverse, Stay };

struct Train {
    std::string startStation; // empty when unset
    bool reverse = false;
    AtEnd atEnd = AtEnd::Reverse;
    std::vector<Wagon> wagons;
};

// ---- What a game gets back. ----

struct State {
    double head = 0;   // the distance of the end that leads
    double speed = 0;  // 0 only while the train stands
    int direction = 1; // +1 towards higher distances, or -1
};

struct Pose {
    Vec3 position;   // the middle of the wagon's floor
    Vec3 forward;    // the unit vector from its low end to its high end, whichever way it moves
    double yaw = 0;  // its heading from X towards Y, which forward cannot give where it is vertical
    double roll = 0; // about the line along forward that is hangOffset above position; positive tips the roof right
};

// One run from rest to rest.
struct Leg {
    std::size_t to = 0; // an index into the track's stations
    int direction = 1;
    double from = 0; // the head at departure, after any reversal
    double length = 0;
    double duration = 0;
};

namespace detail {

// ---- The rail ----

inline constexpr double halfTurn = 3.14159265358979323846; // in radians

inline Vec3 operator+(Vec3 a, Vec3 b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
}

inline Vec3 operator-(Vec3 a, Vec3 b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
}

inline Vec3 operator*(double factor, Vec3 v) {
    return {factor * v.x, factor * v.y, factor * v.z};
}

inline double lengthOf(Vec3 v) {
    return std::sqrt(v.x * v.x + v.y * v.y + v.z * v.z);
}

inline double mixed(double from, double to, double fraction) {
    return (1 - fraction) * from + fraction * to;
}

inline double clamp01(double value) {
    return std::fmin(std::fmax(value, 0.0), 1.0);
}

// The unit vector along the level part of v, unless v is vertical or zero.
inline std::optional<Vec3> headingOf(Vec3 v) {
    constexpr double tolerance = 1e-6;
    const double level = std::hypot(v.x, v.y);
    if (level < tolerance || level <= tolerance * std::fabs(v.z)) {
        return std::nullopt;
    }
    return Vec3{v.x / level, v.y / level, 0};
}

// The last item whose key is at most a value, or else the first. The items are sorted by that key.
template <typename Item>
const Item& lastUpTo(const std::vector<Item>& items, double Item::*key, double value) {
    const auto isBefore = [key](double wanted, const Item& item) { return wanted < item.*key; };
    return *(std::upper_bound(items.begin() + 1, items.end(), value, isBefore) - 1);
}

// The rail between two points: a + b t + c t^2 + d t^3, for t from 0 to 1.
struct Segment {
    Vec3 a, b, c, d;
    double start, end; // distances

    Segment(const Point& from, const Point& to, double endDistance) : start(from.distance), end(endDistance) {
        const Vec3 chord = to.position - from.position;
        a = from.position;
        b = from.leave;
        c = 3 * chord - 2 * from.leave - to.arrive;
        d = from.leave + to.arrive - 2 * chord;
    }

    Vec3 position(double t) const {
        return a + t * (b + t * (c + t * d));
    }

    Vec3 velocity(double t) const {
        return b + t * (2 * c + 3 * t * d);
    }

    // Five-point Gauss-Legendre, which is accurate only where the velocity changes little.
    double arcLength(double fromT, double toT) const {
        constexpr double nodes[] = {0.046910077030668, 0.230765344947158, 0.5, 0.769234655052842, 0.953089922969332};
        constexpr double weights[] = {0.118463442528095, 0.239314335249683, 0.284444444444444, 0.239314335249683,
                                      0.118463442528095};
        double sum = 0;
        for (int i = 0; i < 5; ++i) {
            sum += weights[i] * lengthOf(velocity(mixed(fromT, toT, nodes[i])));
        }
        return sum * (toT - fromT);
    }

    // Looks at t and then ever further from it. A cubic that is vertical at all of these is vertical throughout.
    std::optional<Vec3> headingNear(double t) const {
        for (const double step : {0.0, -0.01, 0.01, -0.1, 0.1, -0.5, 0.5}) {
            if (const auto heading = headingOf(velocity(clamp01(t + step)))) {
                return heading;
            }
        }
        return std::nullopt;
    }
};

// A track's curve, addressed by distance.
class Rail {
public:
    explicit Rail(const Track& track) : closed_(track.closed), length_(track.length) {
        const std::vector<Point>& points = track.points;
        if (!points.empty()) {
            firstPosition_ = points.front().position;
        }
        for (std::size_t i = 1; i < points.size(); ++i) {
            addSegment(Segment(points[i - 1], points[i], points[i].distance));
        }
        if (closed_ && points.size() > 1) {
            addSegment(Segment(points.back(), points.front(), length_));
        }
    }

    // Clamps a distance to the ends of an open track, or wraps it on a loop.
    double normalize(double distance) const {
        constexpr double seamTolerance = 1e-6; // cm
        if (!closed_ || length_ <= 0) {
            return std::fmin(std::fmax(distance, 0.0), length_);
        }

        double wrapped = std::fmod(distance, length_);
        if (wrapped < 0) {
            wrapped += length_;
        }
        return wrapped < length_ - seamTolerance ? wrapped : 0;
    }

    Vec3 positionAt(double distance) const {
        if (segments_.empty()) {
            return firstPosition_;
        }
        const Place place = placeAt(normalize(distance));
        return segments_[place.segment].position(place.t);
    }

    // The level unit vector along the rail. Where that is vertical, it is that of the nearest part that is not.
    Vec3 headingAt(double distance) const {
        const Vec3 alongX = {1, 0, 0};
        if (segments_.empty()) {
            return alongX;
        }

        distance = normalize(distance);
        const Place place = placeAt(distance);
        std::optional<Vec3> heading = segments_[place.segment].headingNear(place.t);

        // Walk outwards, always on the side that is nearer.
        const std::size_t count = segments_.size();
        std::size_t behind = place.segment;
        std::size_t ahead = place.segment;
        double behindGap = distance - segments_[behind].start;
        double aheadGap = segments_[ahead].end - distance;
        for (std::size_t seen = 1; !heading && seen < count; ++seen) {
            const bool moreBehind = closed_ || behind > 0;
            const bool moreAhead = closed_ || ahead + 1 < count;
            if (moreBehind && (behindGap <= aheadGap || !moreAhead)) {
                behind = (behind + count - 1) % count;
                behindGap += segments_[behind].end - segments_[behind].start;
                heading = segments_[behind].headingNear(1);
            } else {
                ahead = (ahead + 1) % count;
                aheadGap += segments_[ahead].end - segments_[ahead].start;
                heading = segments_[ahead].headingNear(0);
            }
        }
        return heading.value_or(alongX);
    }

private:
    struct Place {
        std::size_t segment;
        double t;
    };

    // A part of a segment that is either tiny, or has a velocity that stays within a tenth of that at its middle.
    struct Span {
        std::size_t segment;
        double fromT, toT;
        double arcLength;
        double start, end; // distances
    };

    static constexpr double tinySpan = 1e-4; // cm

    void addSegment(const Segment& segment) {
        const std::size_t first = spans_.size();
        segments_.push_back(segment);
        const double measured = addSpans(0, 1);

        // The spans share out the baked length, so that distances here are the editor's.
        const double scale = measured > 0 ? (segment.end - segment.start) / measured : 0;
        double reached = segment.start;
        for (std::size_t i = first; i < spans_.size(); ++i) {
            spans_[i].start = reached;
            reached = std::fmin(reached + scale * spans_[i].arcLength, segment.end);
            spans_[i].end = reached;
        }
    }

    // Covers a part of the newest segment with spans, and returns its arc length.
    double addSpans(double fromT, double toT) {
        const Segment& segment = segments_.back();
        const double middleT = (fromT + toT) / 2;
        const Vec3 middle = segment.velocity(middleT);
        const double arcLength = segment.arcLength(fromT, toT);

        // The velocity is quadratic, so it strays furthest from the middle's at an end.
        const double strayBefore = lengthOf(segment.velocity(fromT) - middle);
        const double strayAfter = lengthOf(segment.velocity(toT) - middle);
        if (arcLength > tinySpan && std::fmax(strayBefore, strayAfter) > lengthOf(middle) / 10) {
            const double firstHalf = addSpans(fromT, middleT);
            return firstHalf + addSpans(middleT, toT);
        }

        spans_.push_back({segments_.size() - 1, fromT, toT, arcLength, 0, 0});
        return arcLength;
    }

    Place placeAt(double distance) const {
        const Span& span = lastUpTo(spans_, &Span::start, distance);
        if (span.arcLength <= tinySpan || span.end <= span.start) {
            return {span.segment, span.fromT};
        }

        // The first guess is within a few per cent, and each of Newton's steps squares the error.
        const Segment& segment = segments_[span.segment];
        const double fraction = clamp01((distance - span.start) / (span.end - span.start));
        double t = mixed(span.fromT, span.toT, fraction);
        for (int step = 0; step < 3; ++step) {
            const double overshoot = segment.arcLength(span.fromT, t) - fraction * span.arcLength;
            t -= overshoot / lengthOf(segment.velocity(t));
        }
        return {span.segment, t};
    }

    bool closed_;
    double length_;
    Vec3 firstPosition_;
    std::vector<Segment> segments_;
    std::vector<Span> spans_;
};

// ---- Speed along a leg ----

// A speed limit on a part of a leg, along which speed^(1/exponent) is linear. Every limit in the rules has this
// form: a ramp, a piece of an authored curve (1), the approach to a zone (1/2), a constant.
struct Limit {
    double start, end; // distances along the leg
    double from, to;   // speeds
    double exponent;

    double baseAt(double x) const {
        const double fraction = clamp01((x - start) / (end - start));
        return mixed(std::pow(from, 1 / exponent), std::pow(to, 1 / exponent), fraction);
    }

    double speedAt(double x) const {
        return from == to ? from : std::pow(baseAt(x), exponent);
    }
};

inline bool haveOppositeSigns(double a, double b) {
    return (a < 0 && b > 0) || (a > 0 && b < 0);
}

// Where two limits cross between low and high, given that they do so at most once. If they do not, it is high.
inline double crossing(const Limit& p, const Limit& q, double low, double high) {
    const double gapAtLow = p.speedAt(low) - q.speedAt(low);
    if (!haveOppositeSigns(gapAtLow, p.speedAt(high) - q.speedAt(high))) {
        return high;
    }

    constexpr int halvings = 56; // past the last bit of a double
    for (int i = 0; i < halvings; ++i) {
        const double middle = (low + high) / 2;
        if (haveOppositeSigns(gapAtLow, p.speedAt(middle) - q.speedAt(middle))) {
            high = middle;
        } else {
            low = middle;
        }
    }
    return high;
}

// Where the ratio of two limits turns between low and high, or else high. The slope of its logarithm, cleared of
// fractions, is linear. So the ratio turns at most once, and the limits cross at most once on each side of the turn.
inline double turningPoint(const Limit& p, const Limit& q, double low, double high) {
    const double pRise = p.exponent * (p.baseAt(high) - p.baseAt(low));
    const double qRise = q.exponent * (q.baseAt(high) - q.baseAt(low));
    const double slopeAtLow = pRise * q.baseAt(low) - qRise * p.baseAt(low);
    const double slopeAtHigh = pRise * q.baseAt(high) - qRise * p.baseAt(high);
    if (!haveOppositeSigns(slopeAtLow, slopeAtHigh)) {
        return high;
    }
    return std::fmin(low + (high - low) * slopeAtLow / (slopeAtLow - slopeAtHigh), high);
}

// A part of a leg on which one limit rules.
struct Stretch {
    double start, end;
    const Limit* limit;
};

enum class Keep { Slower, Faster };

// Lays one more limit over a leg's stretches.
inline std::vector<Stretch> overlay(const std::vector<Stretch>& stretches, const Limit& added, Keep keep) {
    std::vector<Stretch> result;
    double reached = 0;
    const auto extend = [&result, &reached](double end, const Limit* limit) {
        if (end <= reached) {
            return;
        }
        if (result.empty() || result.back().limit != limit) {
            result.push_back({reached, end, limit});
        }
        result.back().end = end;
        reached = end;
    };

    for (const Stretch& stretch : stretches) {
        const Limit& held = *stretch.limit;
        const double low = std::fmax(stretch.start, added.start);
        const double high = std::fmin(stretch.end, added.end);
        if (low < high) {
            extend(low, &held);
            const double turn = turningPoint(held, added, low, high);
            for (const double cut : {crossing(held, added, low, turn), crossing(held, added, turn, high), high}) {
                const double middle = (reached + cut) / 2;
                const double gain = added.speedAt(middle) - held.speedAt(middle);
                const bool addedRules = keep == Keep::Slower ? gain < 0 : gain > 0;
                extend(cut, addedRules ? &added : &held);
            }
        }
        extend(stretch.end, &held);
    }
    return result;
}

struct Progress {
    double covered;
    double speed;
};

// A stretch with its times. With g the logarithm of how much speed^(1/exponent) has grown, the distance goes as
// e^g - 1 and the time as the integral of e^((1 - exponent) g). Both invert exactly, so no frame rate enters.
struct Phase {
    Limit limit;
    double startTime;
    double duration;
    double growth; // g at the end, or 0 if the speed is steady

    Phase(const Limit& ruling, double time) : limit(ruling), startTime(time) {
        constexpr double steadyGrowth = 1e-12;
        duration = (limit.end - limit.start) / limit.from;
        growth = std::log(limit.to / limit.from) / limit.exponent;
        if (std::fabs(growth) < steadyGrowth) {
            growth = 0;
        } else {
            duration *= timeIntegral(growth) / std::expm1(growth);
        }
    }

    Progress progressAt(double time) const {
        const double timeFraction = clamp01((time - startTime) / duration);
        if (growth == 0) {
            return {mixed(limit.start, limit.end, timeFraction), limit.from};
        }

        const double grown = growth * clamp01(inverseTimeIntegral(timeFraction * timeIntegral(growth)) / growth);
        const double lengthFraction = std::expm1(grown) / std::expm1(growth);
        return {mixed(limit.start, limit.end, lengthFraction), limit.from * std::exp(limit.exponent * grown)};
    }

    double timeIntegral(double grown) const {
        const double k = 1 - limit.exponent;
        return k == 0 ? grown : std::expm1(k * grown) / k;
    }

    double inverseTimeIntegral(double integral) const {
        const double k = 1 - limit.exponent;
        return k == 0 ? integral : std::log1p(std::fmax(k * integral, -1.0)) / k;
    }
};

// Lays limits over a leg's stretches, and keeps the slowest at each distance.
inline std::vector<Stretch> slowedBy(std::vector<Stretch> stretches, const std::vector<Limit>& limits) {
    const double length = stretches.back().end;
    for (const Limit& limit : limits) {
        if (limit.end > 0 && limit.start < length) {
            stretches = overlay(stretches, limit, Keep::Slower);
        }
    }
    return stretches;
}

// The limits of a leg that keeps to its cruise speed and its ramps, but never goes under the floor.
inline std::vector<Limit> flooredRamps(double length, double cruise, double floorSpeed, const std::vector<Limit>& ramps) {
    const Limit cruising = {0, length, cruise, cruise, 1};
    const Limit crawling = {0, length, floorSpeed, floorSpeed, 1};

    std::vector<Limit> floored;
    for (const Stretch& stretch : overlay(slowedBy({{0, length, &cruising}}, ramps), crawling, Keep::Faster)) {
        // A steep ramp can meet the floor nearer to its end than a double can tell.
        const double from = std::fmax(stretch.limit->speedAt(stretch.start), floorSpeed);
        const double to = std::fmax(stretch.limit->speedAt(stretch.end), floorSpeed);
        floored.push_back({stretch.start, stretch.end, from, to, stretch.limit->exponent});
    }
    return floored;
}

// The phases of a leg whose floored ramps run from end to end. Zones go over those, so they may be under the floor.
inline std::vector<Phase> phasesOf(const std::vector<Limit>& floored, const std::vector<Limit>& zones) {
    std::vector<Stretch> unzoned;
    for (const Limit& limit : floored) {
        unzoned.push_back({limit.start, limit.end, &limit});
    }

    std::vector<Phase> phases;
    double time = 0;
    for (const Stretch& stretch : slowedBy(unzoned, zones)) {
        const double from = stretch.limit->speedAt(stretch.start);
        const double to = stretch.limit->speedAt(stretch.end);
        phases.emplace_back(Limit{stretch.start, stretch.end, from, to, stretch.limit->exponent}, time);
        time += phases.back().duration;
    }
    return phases;
}

// ---- Journeys ----

// A train at rest.
struct Stand {
    double head = 0;
    int direction = 1;
    std::optional<std::size_t> station;
};

struct PlannedLeg {
    Leg leg;
    Stand arrival;
    std::vector<Phase> phases;

    // Past its end, a leg keeps its last speed.
    Progress progressAt(double elapsed) const {
        return lastUpTo(phases, &Phase::startTime, elapsed).progressAt(elapsed);
    }
};

// A train on its track: where it starts, which leg follows a stand, and where its wagons are.
struct Line {
    Track track;
    Config config;
    Train train;
    Rail rail;
    std::vector<double> zoneStarts; // one for each zone
    std::vector<double> setbacks;   // from the train's high end to each wagon's
    double trainLength = 0;

    Line(Track onTrack, Config withConfig, Train ofTrain)
        : track(std::move(onTrack)), config(std::move(withConfig)), train(std::move(ofTrain)), rail(track) {
        for (const Zone& zone : track.zones) {
            zoneStarts.push_back(rail.normalize(distanceOfPoint(zone.point) + zone.offset));
        }
        for (const Wagon& wagon : train.wagons) {
            if (!setbacks.empty()) {
                trainLength += wagon.gap;
            }
            setbacks.push_back(trainLength);
            trainLength += wagon.length;
        }
    }

    Stand start() const {
        const int direction = train.reverse ? -1 : 1;
        if (const auto station = startStation()) {
            return {markOf(*station, direction), direction, station};
        }
        const double headWithLowEndAtZero = train.reverse ? 0 : trainLength;
        return {keptOnRail(headWithLowEndAtZero, direction), direction, std::nullopt};
    }

    std::optional<PlannedLeg> legFrom(const Stand& stand) const {
        constexpr double slack = 1e-6; // cm, for a train that is exactly as long as its track
        if (train.wagons.empty() || trainLength > track.length + slack) {
            return std::nullopt;
        }

        std::optional<Leg> leg = legAhead(stand.head, stand.direction);
        if (!leg && train.atEnd == AtEnd::Reverse) {
            // The other end of the train becomes its head, so no wagon moves.
            leg = legAhead(rail.normalize(stand.head - stand.direction * trainLength), -stand.direction);
        }
        if (!leg) {
            return std::nullopt;
        }

        const double legSpeed = track.stations[leg->to].legSpeed;
        const double cruise = std::fmax(legSpeed > 0 ? legSpeed : config.maxSpeed, config.minApproachSpeed);
        const auto floored = flooredRamps(leg->length, cruise, config.minApproachSpeed, rampLimits(*leg, cruise));

        std::vector<Phase> phases = phasesOf(floored, zoneLimits(*leg, cruise));
        leg->duration = phases.back().startTime + phases.back().duration;
        const Stand arrival = {markOf(leg->to, leg->direction), leg->direction, leg->to};
        return PlannedLeg{*leg, arrival, std::move(phases)};
    }

    // The distance of a wagon's middle. It is not normalized.
    double middleOf(std::size_t wagon, const State& state) const {
        const double trainHighEnd = state.direction > 0 ? state.head : state.head + trainLength;
        return trainHighEnd - setbacks[wagon] - train.wagons[wagon].length / 2;
    }

    // Lays a wagon along the chord between its two ends on the rail.
    Pose poseOf(std::size_t wagon, const State& state) const {
        constexpr double zeroChord = 1e-6; // cm
        const double middle = middleOf(wagon, state);
        const double halfLength = train.wagons[wagon].length / 2;
        const Vec3 lowEnd = rail.positionAt(middle - halfLength);
        const Vec3 chord = rail.positionAt(middle + halfLength) - lowEnd;
        const double chordLength = lengthOf(chord);

        const std::optional<Vec3> chordHeading = headingOf(chord);
        const Vec3 heading = chordHeading ? *chordHeading : rail.headingAt(middle);

        Pose pose;
        pose.position = lowEnd + 0.5 * chord - Vec3{0, 0, config.hangOffset};
        pose.forward = chordLength > zeroChord ? (1 / chordLength) * chord : heading;
        pose.yaw = std::atan2(heading.y, heading.x) * 180 / halfTurn;
        return pose;
    }

private:
    double distanceOfPoint(const std::string& id) const {
        for (const Point& point : track.points) {
            if (point.id == id) {
                return point.distance;
            }
        }
        return 0;
    }

    std::optional<std::size_t> startStation() const {
        std::optional<std::size_t> outermostStop;
        for (std::size_t i = 0; i < track.stations.size(); ++i) {
            const Station& station = track.stations[i];
            if (!train.startStation.empty() && station.id == train.startStation) {
                return i;
            }
            if (station.stop != Stop::Pass && (!outermostStop || train.reverse)) {
                outermostStop = i;
            }
        }
        return outermostStop;
    }

    // Normalizes a head so that the whole train is on an open track. One that is too long has its low end at 0.
    double keptOnRail(double head, int direction) const {
        if (track.closed) {
            return rail.normalize(head);
        }
        if (direction > 0) {
            return std::fmax(std::fmin(head, track.length), trainLength);
        }
        return std::fmax(std::fmin(head, track.length - trainLength), 0.0);
    }

    // Where the head comes to rest for a station.
    double markOf(std::size_t station, int direction) const {
        const double lead = track.stations[station].align == Align::Center ? trainLength / 2 : 0;
        return keptOnRail(track.stations[station].distance + direction * lead, direction);
    }

    // The leg to a station, if that is a stop and its mark is ahead.
    std::optional<Leg> legTo(std::size_t station, double head, int direction) const {
        constexpr double leastLeg = 1; // cm
        double ahead = direction * (markOf(station, direction) - head);
        if (track.closed) {
            ahead = rail.normalize(ahead);
            ahead += ahead > leastLeg ? 0 : track.length;
        }

        if (track.stations[station].stop != Stop::Pass && ahead > leastLeg) {
            return Leg{station, direction, head, ahead, 0};
        }
        return std::nullopt;
    }

    // The leg to the nearest mark ahead.
    std::optional<Leg> legAhead(double head, int direction) const {
        constexpr double sharedMark = 0.01; // cm, within which marks count as one

        double shortest = HUGE_VAL;
        for (std::size_t i = 0; i < track.stations.size(); ++i) {
            if (const auto leg = legTo(i, head, direction)) {
                shortest = std::fmin(shortest, leg->length);
            }
        }

        std::optional<Leg> best;
        for (std::size_t i = 0; i < track.stations.size(); ++i) {
            const auto leg = legTo(i, head, direction);
            if (leg && leg->length <= shortest + sharedMark && (!best || winsSharedMark(*leg, *best))) {
                best = leg;
            }
        }
        return best;
    }

    bool winsSharedMark(const Leg& challenger, const Leg& holder) const {
        constexpr double equallyNear = 1e-6; // cm
        const double lead = gapToOwnMark(holder) - gapToOwnMark(challenger);
        if (std::fabs(lead) > equallyNear) {
            return lead > 0;
        }
        return track.stations[challenger.to].id < track.stations[holder.to].id;
    }

    double gapToOwnMark(const Leg& leg) const {
        const double gap = std::fabs(markOf(leg.to, leg.direction) - track.stations[leg.to].distance);
        return track.closed ? std::fmin(gap, track.length - gap) : gap;
    }

    std::vector<Limit> rampLimits(const Leg& leg, double cruise) const {
        const double launch = config.accelDistance;
        const double braking = config.startSlowingDistance;
        if (!config.useCurves) {
            return {
                {0, launch, 0, cruise, config.accelExponent},
                {leg.length - braking, leg.length, cruise, 0, config.decelExponent},
            };
        }

        std::vector<Limit> limits;
        for (std::size_t i = 1; i < config.accelCurve.size(); ++i) {
            const CurveKey& from = config.accelCurve[i - 1];
            const CurveKey& to = config.accelCurve[i];
            limits.push_back({launch * from.alpha, launch * to.alpha, cruise * from.fraction, cruise * to.fraction, 1});
        }
        // This curve's alpha is the share of the braking that is left, so a train meets its keys backwards.
        for (std::size_t i = 1; i < config.decelCurve.size(); ++i) {
            const CurveKey& from = config.decelCurve[i];
            const CurveKey& to = config.decelCurve[i - 1];
            const double begins = leg.length - braking * from.alpha;
            const double ends = leg.length - braking * to.alpha;
            limits.push_back({begins, ends, cruise * from.fraction, cruise * to.fraction, 1});
        }
        return limits;
    }

    std::vector<Limit> zoneLimits(const Leg& leg, double cruise) const {
        std::vector<Limit> limits;
        for (std::size_t i = 0; i < track.zones.size(); ++i) {
            const Zone& zone = track.zones[i];
            const double nearEdge = leg.direction > 0 ? zoneStarts[i] : zoneStarts[i] + zone.length;
            const double enter = leg.direction * (nearEdge - leg.from);
            if (!track.closed) {
                addZonePass(limits, zone, enter, cruise);
                continue;
            }
            // The train may still be in the zone from the last lap, or already be braking for the next.
            for (const double lap : {-track.length, 0.0, track.length}) {
                addZonePass(limits, zone, rail.normalize(enter) + lap, cruise);
            }
        }
        return limits;
    }

    // Limits one pass through a zone, which the head enters at a distance along the leg.
    void addZonePass(std::vector<Limit>& limits, const Zone& zone, double enter, double cruise) const {
        constexpr double constantRate = 0.5; // the exponent of steady acceleration
        if (zone.speed >= cruise) {
            return;
        }

        const double tailLeaves = enter + zone.length + trainLength;
        const double shareOfRamp = 1 - (zone.speed * zone.speed) / (cruise * cruise);
        const double slowsFrom = enter - shareOfRamp * config.startSlowingDistance;
        const double recoversBy = tailLeaves + shareOfRamp * config.accelDistance;
        limits.push_back({slowsFrom, enter, cruise, zone.speed, constantRate});
        limits.push_back({enter, tailLeaves, zone.speed, zone.speed, 1});
        limits.push_back({tailLeaves, recoversBy, zone.speed, cruise, constantRate});
    }
};

// ---- Ride feel ----

inline constexpr double tickRate = 120; // Hz, at which springs are stepped

enum class Channel : std::uint32_t { SlowNoise = 1, FastNoise, ShakePlace, ShakeStrength };

inline std::uint32_t scrambled(std::uint32_t word) {
    word ^= word >> 16;
    word *= 0x7feb352dU;
    word ^= word >> 15;
    word *= 0x846ca68bU;
    word ^= word >> 16;
    return word;
}

// The number in [0, 1) at a whole index of a channel. It is a hash, so every machine gets the same, in any order.
inline double randomAt(const Feel& feel, Channel channel, double index) {
    constexpr double wordRange = 4294967296.0;
    const std::uint32_t stream = scrambled(scrambled(feel.seed) ^ static_cast<std::uint32_t>(channel));
    return scrambled(stream ^ static_cast<std::uint32_t>(std::llround(index))) / wordRange;
}

// Eases between a random value in [-1, 1) at each whole x and the next.
inline double noiseAt(const Feel& feel, Channel channel, double x) {
    const double index = std::floor(x);
    const double fraction = x - index;
    const double eased = fraction * fraction * (3 - 2 * fraction);
    return 2 * mixed(randomAt(feel, channel, index), randomAt(feel, channel, index + 1), eased) - 1;
}

// How much of the shake strength acts at a distance: a smooth bump round each shake.
inline double roughnessAt(const Feel& feel, double distance) {
    const double reach = std::fmin(feel.shakeLength, feel.shakeSpacing) / 2;
    const double first = std::fmax(std::floor((distance - reach) / feel.shakeSpacing), 0.0);

    // A shake is no longer than the spacing, so only two can reach one place.
    double sum = 0;
    for (const double shake : {first, first + 1}) {
        const double place = feel.shakeSpacing * (shake + 0.1 + 0.8 * randomAt(feel, Channel::ShakePlace, shake));
        const double away = (distance - place) / reach;
        if (std::fabs(away) < 1) {
            const double strength = 0.5 + 0.5 * randomAt(feel, Channel::ShakeStrength, shake);
            sum += strength * (1 + std::cos(halfTurn * away)) / 2;
        }
    }
    return sum;
}

inline double waveAt(double cycles) {
    return std::sin(2 * halfTurn * cycles);
}

struct Motion {
    State state;
    double acceleration;
};

// The angle that the spring of a moving wagon chases.
inline double targetRoll(const Line& line, std::size_t wagon, const Motion& motion, double time) {
    const Config& config = line.config;
    const Feel& feel = config.feel;

    // Each wagon is out of step with the one before it, so that a train does not roll as one plank.
    const double lag = 0.15 * static_cast<double>(wagon);
    const double shift = 1000.37 * static_cast<double>(wagon);
    const double sway = feel.swaySize * waveAt(feel.swayFrequency * time - lag);
    const double slow = feel.slowNoiseSize * noiseAt(feel, Channel::SlowNoise, feel.slowNoiseFrequency * time + shift);
    const double fast = feel.fastNoiseSize * noiseAt(feel, Channel::FastNoise, feel.fastNoiseFrequency * time + shift);

    const double middle = line.rail.normalize(line.middleOf(wagon, motion.state));
    const double shake = feel.shakeStrength * roughnessAt(feel, middle) * waveAt(feel.shakeFrequency * time);

    const double effortPerDistance = 2 * motion.acceleration / (config.maxSpeed * config.maxSpeed);
    const double launch = feel.launchPulse * clamp01(effortPerDistance * config.accelDistance);
    const double brake = feel.brakePulse * clamp01(-effortPerDistance * config.startSlowingDistance);

    const double pace = clamp01(motion.state.speed / config.maxSpeed);
    return mixed(launch, sway + slow + fast + shake + brake, pace);
}

// A wagon's body on its spring.
struct Swing {
    double angle = 0;
    double velocity = 0;
    double previous = 0; // the angle a tick ago
};

// A damped oscillator. While its target holds still it has a closed form, so no stiffness makes it unstable.
class Spring {
public:
    explicit Spring(const Feel& feel) : stiffness_(feel.stiffness), drag_(feel.damping * std::sqrt(feel.stiffness)) {
        const double tick = 1 / tickRate;
        const double beat = std::sqrt(stiffness_ * std::fabs(1 - feel.damping * feel.damping));
        const double decay = std::exp(-drag_ * tick);

        even_ = decay;
        odd_ = decay * tick;
        decayRate_ = drag_;
        if (feel.damping < 1) {
            even_ = decay * std::cos(beat * tick);
            odd_ = decay * std::sin(beat * tick) / beat;
        } else if (feel.damping > 1) {
            even_ = decay * std::cosh(beat * tick);
            odd_ = decay * std::sinh(beat * tick) / beat;
            decayRate_ = drag_ - beat;
        }
    }

    // After how many ticks its past no longer shows.
    std::int64_t memory() const {
        constexpr double decays = 16;
        constexpr double longest = 30; // seconds, which no feel that the editor accepts reaches
        return std::llround(std::ceil(std::fmin(decays / decayRate_, longest) * tickRate));
    }

    Swing chase(const Swing& body, double target) const {
        const double offset = body.angle - target;
        const double angle = target + even_ * offset + odd_ * (body.velocity + drag_ * offset);
        const double velocity = even_ * body.velocity - odd_ * (drag_ * body.velocity + stiffness_ * offset);
        return {angle, velocity, body.angle};
    }

    Swing settle(const Swing& body) const {
        constexpr double restAngle = 0.005; // degrees
        const double reach = std::hypot(body.angle, body.velocity / std::sqrt(stiffness_));
        return reach < restAngle ? Swing{0, 0, body.angle} : chase(body, 0);
    }

private:
    double stiffness_, drag_;
    double even_, odd_, decayRate_;
};

} // namespace detail

// ---- The player ----

enum class Mode {
    Unattended, // The train leaves at time 0, and treats lever stops as timed.
    Driven,     // The train leaves each stop when the game calls depart().
};

// Plays one train. It keeps its own copy of what it is given, and plans every leg as it is made.
class Player {
public:
    Player(Track track, Config config, Train train, Mode mode = Mode::Unattended)
        : line_(std::move(track), std::move(config), std::move(train)),
          start_(line_.start()),
          spring_(line_.config.feel),
          bodies_(line_.train.wagons.size()),
          poses_(line_.train.wagons.size()) {
        planLegs();
        if (mode == Mode::Unattended) {
            scheduleUnattendedRun();
        }
    }

    // The train at a time. Times may come in any order, and one that is not a number finds it at its start.
    State stateAt(double time) const {
        return motionAt(bounded(time)).state;
    }

    // The pose of each wagon at a time, in the train's order. The next call overwrites them.
    const std::vector<Pose>& posesAt(double time) {
        const State state = stateAt(time);
        const double ticks = bounded(time) * detail::tickRate;
        const double lastTick = std::floor(ticks);
        swingUntil(std::llround(lastTick) + 1);

        for (std::size_t wagon = 0; wagon < poses_.size(); ++wagon) {
            poses_[wagon] = line_.poseOf(wagon, state);
            poses_[wagon].roll = detail::mixed(bodies_[wagon].previous, bodies_[wagon].angle, ticks - lastTick);
        }
        return poses_;
    }

    // ---- For Mode::Driven ----

    // The leg that depart() would start. It is null if the train cannot run, has ended its ride, or is unattended.
    const Leg* nextLeg() const {
        return nextLeg_ < legs_.size() ? &legs_[nextLeg_].leg : nullptr;
    }

    // The station that the train stands at or is heading for. It is null if the train started at none.
    const Station* station() const {
        const detail::Stand& stand = trips_.empty() ? start_ : legs_[trips_.back().leg].arrival;
        return stand.station ? &line_.track.stations[*stand.station] : nullptr;
    }

    // Whether the train is to wait there for the lever.
    bool needsLever() const {
        return station() != nullptr && station()->stop == Stop::Lever;
    }

    // When it gets there, or 0 before its first leg.
    double arrival() const {
        return trips_.empty() ? 0 : trips_.back().arrive;
    }

    // When its wait there is over. A train does not wait at the stop that it starts from.
    double due() const {
        return trips_.empty() ? 0 : std::fmax(arrival() + station()->wait, trips_.back().depart + minDepartureGap);
    }

    // Starts the next leg at a time. It does nothing and returns false before the arrival, or if there is no leg.
    bool depart(double time) {
        const bool standsThen = time >= arrival() && time <= latestTime;
        if (nextLeg() == nullptr || !standsThen) {
            return false;
        }

        trips_.push_back({nextLeg_, time, time + nextLeg()->duration});
        nextLeg_ = nextLeg_ + 1 < legs_.size() ? nextLeg_ + 1 : firstRepeatedLeg_;
        tick_.reset(); // The bodies may have been stepped past this time as if the train stood.
        return true;
    }

private:
    // A leg at the time that it is ridden.
    struct Trip {
        std::size_t leg;
        double depart, arrive;
    };

    static constexpr double latestTime = 1e13; // seconds; a double still counts the ticks exactly
    static constexpr double minDepartureGap = 0.1; // seconds, which matters only on tiny legs with no wait

    static double bounded(double time) {
        return time >= 0 ? std::fmin(time, latestTime) : -1;
    }

    // A leg depends only on the stop and direction before it, so the legs repeat once an arrival does.
    void planLegs() {
        std::vector<std::optional<std::size_t>> legAfterArrival(2 * line_.track.stations.size());
        detail::Stand stand = start_;
        while (auto planned = line_.legFrom(stand)) {
            stand = planned->arrival;
            legs_.push_back(std::move(*planned));

            auto& legAfter = legAfterArrival[2 * *stand.station + (stand.direction > 0 ? 0 : 1)];
            if (legAfter) {
                firstRepeatedLeg_ = *legAfter;
                return;
            }
            legAfter = legs_.size();
        }
        firstRepeatedLeg_ = legs_.size();
    }

    // Rides each leg once. Later times are folded back into the part that repeats.
    void scheduleUnattendedRun() {
        for (std::size_t leg = 0; leg < legs_.size(); ++leg) {
            const double time = due();
            trips_.push_back({leg, time, time + legs_[leg].leg.duration});
        }
        if (firstRepeatedLeg_ < legs_.size()) {
            period_ = due() - trips_[firstRepeatedLeg_].depart;
        }
        nextLeg_ = legs_.size();
    }

    detail::Motion motionAt(double time) const {
        if (period_ > 0 && time >= due()) {
            time = trips_[firstRepeatedLeg_].depart + std::fmod(time - due(), period_);
        }
        if (trips_.empty() || time < trips_.front().depart) {
            return {{start_.head, 0, start_.direction}, 0};
        }

        const Trip& trip = detail::lastUpTo(trips_, &Trip::depart, time);
        const detail::PlannedLeg& planned = legs_[trip.leg];
        const Leg& leg = planned.leg;
        if (time >= trip.arrive) {
            return {{planned.arrival.head, 0, leg.direction}, 0};
        }

        const detail::Progress now = planned.progressAt(time - trip.depart);
        const detail::Progress aTickLater = planned.progressAt(time - trip.depart + 1 / detail::tickRate);
        const double head = line_.rail.normalize(leg.from + leg.direction * now.covered);
        return {{head, now.speed, leg.direction}, (aTickLater.speed - now.speed) * detail::tickRate};
    }

    // Steps the bodies on to a tick. After a jump in time they start upright, as long ago as a spring remembers.
    void swingUntil(std::int64_t lastTick) {
        const std::int64_t earliest = lastTick - spring_.memory();
        if (!tick_ || *tick_ < earliest || *tick_ > lastTick) {
            std::fill(bodies_.begin(), bodies_.end(), detail::Swing{});
            tick_ = earliest;
        }

        for (; *tick_ < lastTick; ++*tick_) {
            const double time = static_cast<double>(*tick_) / detail::tickRate;
            const detail::Motion motion = motionAt(time);
            for (std::size_t wagon = 0; wagon < bodies_.size(); ++wagon) {
                detail::Swing& body = bodies_[wagon];
                if (motion.state.speed > 0) {
                    body = spring_.chase(body, detail::targetRoll(line_, wagon, motion, time));
                } else {
                    body = spring_.settle(body);
                }
            }
        }
    }

    detail::Line line_;
    detail::Stand start_;

    std::vector<detail::PlannedLeg> legs_;
    std::size_t firstRepeatedLeg_ = 0; // the leg that follows the last, or the count of legs if none does
    std::size_t nextLeg_ = 0;
    std::vector<Trip> trips_;
    double period_ = 0; // of an unattended run that repeats

    detail::Spring spring_;
    std::vector<detail::Swing> bodies_;
    std::optional<std::int64_t> tick_; // the one that the bodies have reached
    std::vector<Pose> poses_;
};

} // namespace monorail

#endif // MONORAIL_PLAYER_HPP
