// Code generated from editor/internal/schema by `make generate`. DO NOT EDIT.

import type { KindSchema } from "./field";

export const maxTextLength = 200;
export const maxPropertiesSize = 16384;

export const schema = {
  layout: {
    title: "Layout",
    limit: 0,
    fields: [
      {"name":"name","type":"text","label":"Name","help":"What people call it. A file that leaves it out gets one made up.","required":true},
      {"name":"hideGround","type":"flag","label":"Hide the ground","help":"For a line that runs indoors or underground. The ground at height 0 is then neither drawn nor checked.","default":false},
      {"name":"geoOrigin","type":"object","label":"Map origin","help":"Where on Earth position zero is, with X east and Y south. The first import of a map sets it, and later ones keep to it.","fields":[{"name":"longitude","type":"number","label":"Longitude","help":"East of Greenwich, on WGS 84.","unit":"°","range":{"min":-180,"max":180},"required":true},{"name":"latitude","type":"number","label":"Latitude","help":"North of the equator.","unit":"°","range":{"min":-90,"max":90},"required":true},{"name":"altitude","type":"number","label":"Altitude","help":"The map's altitude at height 0.","unit":"cm","range":{"min":-1000000000,"max":1000000000},"default":0}]},
      {"name":"surveyOrigin","type":"vector","label":"Survey origin","help":"What was taken off the coordinates of a CSV file that lay far from zero. Later imports of such files keep to it.","unit":"cm","range":{"min":-1000000000000,"max":1000000000000}},
      {"name":"unreal","type":"object","label":"Unreal","help":"The classes of the actors in an export for Unreal.","fields":[{"name":"trackClass","type":"text","label":"Track class","help":"The actor that holds a track's spline, such as /Game/Rail/BP_Track.BP_Track_C.","default":"/Script/Engine.Actor"},{"name":"splineComponent","type":"text","label":"Spline component","help":"The name of the spline component in that class.","default":"Spline"},{"name":"stationClass","type":"text","label":"Station class","help":"The actor for a station.","default":"/Script/Engine.TargetPoint"},{"name":"trainClass","type":"text","label":"Train class","help":"The actor for a train.","default":"/Script/Engine.TargetPoint"},{"name":"markerClass","type":"text","label":"Marker class","help":"The actor for a marker.","default":"/Script/Engine.TargetPoint"}],"default":{"trackClass":"/Script/Engine.Actor","splineComponent":"Spline","stationClass":"/Script/Engine.TargetPoint","trainClass":"/Script/Engine.TargetPoint","markerClass":"/Script/Engine.TargetPoint"}},
    ],
  },
  config: {
    title: "Config",
    limit: 500,
    fields: [
      {"name":"name","type":"text","label":"Name","help":"What people call it. A file that leaves it out gets one made up.","required":true},
      {"name":"maxSpeed","type":"number","label":"Cruise speed","help":"The speed between accelerating and braking.","group":"Movement","unit":"cm/s","range":{"min":1,"max":20000},"default":1500},
      {"name":"accelDistance","type":"number","label":"Accelerate over","help":"The distance that it takes to reach cruise speed.","group":"Movement","unit":"cm","range":{"min":1,"max":10000000},"default":3000},
      {"name":"startSlowingDistance","type":"number","label":"Brake over","help":"The distance before a stop at which braking starts.","group":"Movement","unit":"cm","range":{"min":1,"max":10000000},"default":4000},
      {"name":"minApproachSpeed","type":"number","label":"Speed floor","help":"The lowest speed on a leg, so that the train arrives. It wins over every other limit.","group":"Movement","unit":"cm/s","range":{"min":1,"max":20000},"default":50},
      {"name":"useCurves","type":"flag","label":"Use curves","help":"Shapes the speed with the two curves in place of the exponents.","group":"Shape","default":false},
      {"name":"accelExponent","type":"number","label":"Accel exponent","help":"0.5 is constant acceleration. Higher starts more gently.","group":"Shape","range":{"min":0.1,"max":4},"default":0.5},
      {"name":"decelExponent","type":"number","label":"Decel exponent","help":"0.5 is constant braking. Higher arrives more gently.","group":"Shape","range":{"min":0.1,"max":4},"default":0.5},
      {"name":"accelCurve","type":"curve","label":"Accel curve","help":"The fraction of cruise speed at each fraction of the distance to reach it.","group":"Shape","default":[[0,0],[1,1]]},
      {"name":"decelCurve","type":"curve","label":"Decel curve","help":"The fraction of cruise speed at each fraction of the braking distance that is left.","group":"Shape","default":[[0,0],[1,1]]},
      {"name":"hangOffset","type":"number","label":"Hang offset","help":"How far the floor is below the rail. 0 gives a ground train.","group":"Rig","unit":"cm","range":{"min":0,"max":1000000000},"default":450},
      {"name":"displayCatchUpSpeed","type":"number","label":"Catch-up speed","help":"How fast a client closes the gap between what it shows and what the server says.","group":"Smoothing","unit":"cm/s","range":{"min":1,"max":20000},"default":300},
      {"name":"displaySnapDistance","type":"number","label":"Snap distance","help":"A larger gap than this closes at once.","group":"Smoothing","unit":"cm","range":{"min":0,"max":1000000000},"default":500},
      {"name":"feel","type":"object","label":"Ride feel","help":"How the bodies sway. It never moves the train or its riders.","group":"Ride feel","fields":[{"name":"swaySize","type":"number","label":"Sway","help":"How far a body swings to each side at cruise speed.","unit":"°","range":{"min":0,"max":15},"default":0.6},{"name":"swayFrequency","type":"number","label":"Sway rate","help":"How often it swings, at any speed.","unit":"Hz","range":{"min":0.01,"max":20},"default":0.35},{"name":"launchPulse","type":"number","label":"Launch pulse","help":"The lean as the train pulls away. Positive tips the roof to the right.","unit":"°","range":{"min":-15,"max":15},"default":1.2},{"name":"brakePulse","type":"number","label":"Braking pulse","help":"The lean as the brakes come on. Positive tips the roof to the right.","unit":"°","range":{"min":-15,"max":15},"default":-1.5},{"name":"slowNoiseSize","type":"number","label":"Slow noise","help":"The most that a slow, random drift adds at cruise speed.","unit":"°","range":{"min":0,"max":15},"default":0.35},{"name":"slowNoiseFrequency","type":"number","label":"Slow noise rate","help":"How often the drift takes a new value.","unit":"Hz","range":{"min":0.01,"max":20},"default":0.6},{"name":"fastNoiseSize","type":"number","label":"Fast noise","help":"The most that a fast, random rattle adds at cruise speed.","unit":"°","range":{"min":0,"max":15},"default":0.15},{"name":"fastNoiseFrequency","type":"number","label":"Fast noise rate","help":"How often the rattle takes a new value.","unit":"Hz","range":{"min":0.01,"max":20},"default":4},{"name":"shakeSpacing","type":"number","label":"Shake spacing","help":"The average distance between the places on the line where wagons shake.","unit":"cm","range":{"min":100,"max":10000000},"default":15000},{"name":"shakeLength","type":"number","label":"Shake length","help":"How much rail a shake lasts for. It is cut to the spacing.","unit":"cm","range":{"min":100,"max":10000000},"default":2000},{"name":"shakeStrength","type":"number","label":"Shake strength","help":"How hard the strongest shake throws a body at cruise speed.","unit":"°","range":{"min":0,"max":15},"default":1.5},{"name":"shakeFrequency","type":"number","label":"Shake rate","help":"How often a shake throws it from side to side.","unit":"Hz","range":{"min":0.01,"max":20},"default":2},{"name":"stiffness","type":"number","label":"Stiffness","help":"How hard the spring pulls a body towards its target roll. A soft one smooths out fast motion.","unit":"1/s²","range":{"min":10,"max":1000},"default":60},{"name":"damping","type":"number","label":"Damping","help":"The spring's damping ratio. Under 1 a body swings past and back; over 1 it creeps.","range":{"min":0.2,"max":3},"default":0.5},{"name":"seed","type":"number","label":"Seed","help":"Picks the noise, and where the shakes are.","range":{"min":0,"max":4294967295},"whole":true,"default":1}],"default":{"swaySize":0.6,"swayFrequency":0.35,"launchPulse":1.2,"brakePulse":-1.5,"slowNoiseSize":0.35,"slowNoiseFrequency":0.6,"fastNoiseSize":0.15,"fastNoiseFrequency":4,"shakeSpacing":15000,"shakeLength":2000,"shakeStrength":1.5,"shakeFrequency":2,"stiffness":60,"damping":0.5,"seed":1}},
      {"name":"sound","type":"object","label":"Sound","help":"What its trains sound like.","group":"Sound","fields":[{"name":"volume","type":"number","label":"Volume","help":"Scales all three sounds. 0 is silent.","range":{"min":0,"max":1},"default":0.7},{"name":"departure","type":"asset","label":"Departure","help":"Plays once as a train leaves a stop. Unset, it is a synthesised chime."},{"name":"engine","type":"asset","label":"Engine","help":"Loops while a train moves, louder and higher with speed. Unset, it is synthesised."},{"name":"brake","type":"asset","label":"Brake","help":"Loops while a train slows. Unset, it is synthesised."}],"default":{"volume":0.7}},
      {"name":"limits","type":"object","label":"Limits","help":"What the checks hold its trains and their tracks to. The ride ignores them.","group":"Limits","fields":[{"name":"longitudinalG","type":"number","label":"Lengthways","help":"The most that a rider may be pushed along the cabin, by a change of speed or by a slope.","unit":"g","range":{"min":0.01,"max":100},"default":0.5},{"name":"lateralG","type":"number","label":"Sideways","help":"The most that a rider may be pushed across the cabin.","unit":"g","range":{"min":0.01,"max":100},"default":0.5},{"name":"jerk","type":"number","label":"Jerk","help":"The most that the force on a rider may change within a second.","unit":"g/s","range":{"min":0.01,"max":100},"default":1},{"name":"speedStep","type":"number","label":"Step from rest","help":"The highest speed that a train may jump to as it leaves, or stop dead from.","unit":"cm/s","range":{"min":1,"max":20000},"default":200},{"name":"grade","type":"number","label":"Grade","help":"The steepest that the rail may be, as its rise over its level run.","unit":"%","range":{"min":0.1,"max":10000},"default":25},{"name":"radius","type":"number","label":"Radius","help":"The tightest that the rail may curve, sideways or over a crest.","unit":"cm","range":{"min":1,"max":10000000},"default":2000}],"default":{"longitudinalG":0.5,"lateralG":0.5,"jerk":1,"speedStep":200,"grade":25,"radius":2000}},
      {"name":"wagons","type":"wagons","label":"Wagons","help":"What Load Wagons From Config copies into a train.","group":"Contents","default":[{},{},{}]},
    ],
  },
  track: {
    title: "Track",
    limit: 1000,
    fields: [
      {"name":"name","type":"text","label":"Name","help":"What people call it. A file that leaves it out gets one made up.","required":true},
      {"name":"closed","type":"flag","label":"Closed loop","help":"Joins the last point to the first.","default":false},
      {"name":"smoothing","type":"choice","label":"Smoothing","help":"How curve points get their tangents. Uniform is Unreal's; centripetal suits uneven spacing; natural has no jump in curvature.","choices":["uniform","centripetal","natural"],"default":"uniform"},
    ],
  },
  point: {
    title: "Point",
    limit: 100000,
    fields: [
      {"name":"position","type":"vector","label":"Position","help":"Where the rail passes.","unit":"cm","range":{"min":-1000000000,"max":1000000000},"required":true},
      {"name":"type","type":"choice","label":"Type","help":"A curve point is smoothed, a linear one starts a straight, and a custom one has its own tangents.","choices":["curve","linear","custom"],"default":"curve"},
      {"name":"arrive","type":"vector","label":"Arrive tangent","help":"The tangent into a custom point. Unset, it is the leave tangent.","unit":"cm","range":{"min":-1000000000,"max":1000000000}},
      {"name":"leave","type":"vector","label":"Leave tangent","help":"The tangent out of a custom point. Unset, it is the arrive tangent.","unit":"cm","range":{"min":-1000000000,"max":1000000000}},
      {"name":"handles","type":"choice","label":"Handles","help":"How the editor ties a custom point's two handles. Unset, it goes by the tangents. The ride ignores it.","choices":["mirrored","aligned","broken"]},
      {"name":"roll","type":"number","label":"Roll","help":"Turns the rail's cross-section. Wagons ignore it.","unit":"°","range":{"min":-36000,"max":36000},"default":0},
    ],
  },
  station: {
    title: "Station",
    limit: 20000,
    fields: [
      {"name":"name","type":"text","label":"Name","help":"What people call it. A file that leaves it out gets one made up.","required":true},
      {"name":"track","type":"reference","label":"Track","help":"The track that it is on.","required":true},
      {"name":"point","type":"reference","label":"Follows","help":"The point that it follows. A station has this or a position."},
      {"name":"position","type":"vector","label":"Position","help":"Where it was placed by hand. It snaps to the nearest spot on the rail.","unit":"cm","range":{"min":-1000000000,"max":1000000000}},
      {"name":"offset","type":"number","label":"Offset","help":"Moves the stop along the rail. The platform stays where it is.","unit":"cm","range":{"min":-1000000000,"max":1000000000},"default":0},
      {"name":"stop","type":"choice","label":"Stop","help":"A train waits for a time, waits until someone pulls the lever, or passes through.","choices":["timed","lever","pass"],"default":"timed"},
      {"name":"wait","type":"number","label":"Wait","help":"How long a timed stop lasts. An unattended run waits this long at a lever stop too.","unit":"s","range":{"min":0,"max":86400},"default":10},
      {"name":"align","type":"choice","label":"Align","help":"The part of the train that stops at the station.","choices":["nose","center"],"default":"nose"},
      {"name":"legSpeed","type":"number","label":"Leg speed","help":"Replaces the cruise speed on legs that end here.","unit":"cm/s","range":{"min":1,"max":20000}},
      {"name":"platformLength","type":"number","label":"Length","help":"How long the platform is drawn. The ride ignores it.","group":"Platform","unit":"cm","range":{"min":100,"max":100000},"default":4000},
      {"name":"platformSide","type":"choice","label":"Side","help":"The platform's side, looking towards higher distances.","group":"Platform","choices":["left","right","both"],"default":"left"},
      {"name":"properties","type":"properties","label":"Properties","help":"Anything that the game needs, such as an asset's path. It goes out with the export, and the editor ignores it."},
    ],
  },
  zone: {
    title: "Zone",
    limit: 5000,
    fields: [
      {"name":"name","type":"text","label":"Name","help":"What people call it. A file that leaves it out gets one made up.","required":true},
      {"name":"track","type":"reference","label":"Track","help":"The track that it is on.","required":true},
      {"name":"point","type":"reference","label":"From","help":"The point that it is measured from.","required":true},
      {"name":"offset","type":"number","label":"Offset","help":"How far along the rail from that point it starts.","unit":"cm","range":{"min":-1000000000,"max":1000000000},"default":0},
      {"name":"length","type":"number","label":"Length","help":"How far it reaches towards higher distances.","unit":"cm","range":{"min":0,"max":1000000000},"required":true},
      {"name":"speed","type":"number","label":"Speed limit","help":"The limit while any part of a train is in it.","unit":"cm/s","range":{"min":1,"max":20000},"required":true},
    ],
  },
  marker: {
    title: "Marker",
    limit: 5000,
    fields: [
      {"name":"name","type":"text","label":"Name","help":"What people call it. A file that leaves it out gets one made up.","required":true},
      {"name":"track","type":"reference","label":"Track","help":"The track that it is on.","required":true},
      {"name":"point","type":"reference","label":"From","help":"The point that it is measured from.","required":true},
      {"name":"offset","type":"number","label":"Offset","help":"How far along the rail from that point it is.","unit":"cm","range":{"min":-1000000000,"max":1000000000},"default":0},
      {"name":"properties","type":"properties","label":"Properties","help":"Anything that the game needs, such as an asset's path. It goes out with the export, and the editor ignores it."},
    ],
  },
  train: {
    title: "Train",
    limit: 500,
    fields: [
      {"name":"name","type":"text","label":"Name","help":"What people call it. A file that leaves it out gets one made up.","required":true},
      {"name":"track","type":"reference","label":"Track","help":"The track that it is on.","required":true},
      {"name":"config","type":"reference","label":"Config","help":"The config that tunes it. Trains may share one.","required":true},
      {"name":"startStation","type":"reference","label":"Starts at","help":"Where it stands when the ride starts. Unset, that is the first stop, or the last if it starts reversed."},
      {"name":"reverse","type":"flag","label":"Starts reversed","help":"It starts towards lower distances.","default":false},
      {"name":"atEnd","type":"choice","label":"At the end","help":"With no stop ahead it reverses, or stays for a one-way ride.","choices":["reverse","stay"],"default":"reverse"},
      {"name":"color","type":"color","label":"Livery","help":"The colour of its doors and stripe in the editor.","default":"#d9483b"},
      {"name":"wagons","type":"wagons","label":"Wagons","help":"Its own wagons, from the highest distance to the lowest. A file that leaves them out gets a copy of the config's.","required":true},
      {"name":"properties","type":"properties","label":"Properties","help":"Anything that the game needs, such as an asset's path. It goes out with the export, and the editor ignores it."},
    ],
  },
  block: {
    title: "Block",
    limit: 10000,
    fields: [
      {"name":"name","type":"text","label":"Name","help":"What people call it. A file that leaves it out gets one made up.","required":true},
      {"name":"shape","type":"choice","label":"Shape","help":"A box, or an upright cylinder that fills that box.","choices":["box","cylinder"],"default":"box"},
      {"name":"position","type":"vector","label":"Position","help":"The middle of its base.","unit":"cm","range":{"min":-1000000000,"max":1000000000},"required":true},
      {"name":"size","type":"vector","label":"Size","help":"Its whole extent along its own axes.","unit":"cm","range":{"min":1,"max":1000000000},"default":[1000,1000,1000]},
      {"name":"yaw","type":"number","label":"Yaw","help":"Turns it about Z, from X towards Y.","unit":"°","range":{"min":-36000,"max":36000},"default":0},
    ],
  },
  backdrop: {
    title: "Backdrop",
    limit: 100,
    fields: [
      {"name":"name","type":"text","label":"Name","help":"What people call it. A file that leaves it out gets one made up.","required":true},
      {"name":"asset","type":"asset","label":"File","help":"The upload that it shows.","required":true},
      {"name":"content","type":"choice","label":"Content","help":"A GLB model, or an image that lies flat as a ground plan.","choices":["model","image"],"default":"model"},
      {"name":"position","type":"vector","label":"Position","help":"Where a model's origin or an image's middle is.","unit":"cm","range":{"min":-1000000000,"max":1000000000},"default":[0,0,0]},
      {"name":"rotation","type":"vector","label":"Rotation","help":"Roll about X, pitch about Y and yaw about Z, as in Unreal's rotator.","unit":"°","range":{"min":-36000,"max":36000},"default":[0,0,0]},
      {"name":"scale","type":"number","label":"Scale","help":"Multiplies a model's metres. For an image it is centimetres per pixel.","range":{"min":0.0001,"max":1000000},"default":1},
      {"name":"opacity","type":"number","label":"Opacity","help":"0 is invisible and 1 is solid.","range":{"min":0,"max":1},"default":1},
      {"name":"locked","type":"flag","label":"Locked","help":"Keeps it from being picked or moved in the viewport.","default":false},
    ],
  },
  mute: {
    title: "Mute",
    limit: 5000,
    fields: [
      {"name":"rule","type":"choice","label":"Rule","help":"The rule of the finding.","choices":["cannot-run","kink","wagon-clash","clearance","train-clash","radius","grade","lateral-g","longitudinal-g","jerk","station-far","station-ambiguous","station-clamped","station-skipped"],"required":true},
      {"name":"subject","type":"text","label":"Subject","help":"The finding's subject, which tells apart those of one rule in one place.","default":""},
      {"name":"position","type":"vector","label":"Position","help":"Where the finding was. Unset, it is the finding with that subject wherever it is.","unit":"cm","range":{"min":-1000000000,"max":1000000000}},
      {"name":"reason","type":"text","label":"Reason","help":"Why it is acceptable.","required":true},
    ],
  },
  wagon: {
    title: "Wagon",
    limit: 200,
    fields: [
      {"name":"length","type":"number","label":"Length","help":"The rail between its two ends.","unit":"cm","range":{"min":1,"max":1000000000},"default":1200},
      {"name":"gap","type":"number","label":"Gap","help":"The space between it and the wagon before it in the list.","unit":"cm","range":{"min":0,"max":1000000000},"default":60},
      {"name":"width","type":"number","label":"Width","help":"The width of its body.","unit":"cm","range":{"min":1,"max":1000000000},"default":280},
      {"name":"height","type":"number","label":"Height","help":"The height of its body above the floor.","unit":"cm","range":{"min":1,"max":1000000000},"default":300},
      {"name":"mesh","type":"text","label":"Body","help":"Its body: cab, coach, ground, or the hash of an uploaded GLB. With auto, or any other name, the editor picks one by its place in the train.","default":"auto"},
      {"name":"properties","type":"properties","label":"Properties","help":"Anything that the game needs, such as an asset's path. It goes out with the export, and the editor ignores it."},
    ],
  },
} satisfies Record<string, KindSchema>;
