-- The rows that a server with the first schema wrote for a layout, a move and a drag.
INSERT INTO "layouts" VALUES('shuttle','Shuttle',3,1798212574564,1798212574591,NULL);
INSERT INTO "changes" VALUES('shuttle',1,1798212574574,'{"revision":1,"author":"first","client":"tab","seq":3,"label":"Move point","diffs":[{"kind":"point","track":"main","id":"p1","before":{"position":[11000,0,1000]},"after":{"position":[12000,500,1000]}}]}');
INSERT INTO "changes" VALUES('shuttle',3,1798212574591,'{"revision":3,"author":"second","gesture":"g","label":"Wait longer","diffs":[{"kind":"station","id":"west","before":{"wait":5},"after":{"wait":7}}]}');
INSERT INTO "clients" VALUES('shuttle','tab',3);
INSERT INTO "milestones" VALUES('samples');
INSERT INTO "records" VALUES('shuttle','config','','steady','{"accelCurve":[[0,0],[1,1]],"accelDistance":3000,"accelExponent":0.5,"decelCurve":[[0,0],[1,1]],"decelExponent":0.5,"displayCatchUpSpeed":300,"displaySnapDistance":500,"feel":{"swaySize":0.6,"swayFrequency":0.35,"launchPulse":1.2,"brakePulse":-1.5,"slowNoiseSize":0.35,"slowNoiseFrequency":0.6,"fastNoiseSize":0.15,"fastNoiseFrequency":4,"shakeSpacing":15000,"shakeLength":2000,"shakeStrength":1.5,"shakeFrequency":2,"stiffness":60,"damping":0.5,"seed":1},"hangOffset":450,"maxSpeed":1000,"minApproachSpeed":1000,"name":"Config 1","order":1,"sound":{"volume":0.7},"startSlowingDistance":4000,"useCurves":false,"wagons":[{"length":1000,"gap":60,"width":280,"height":300,"mesh":"auto"}]}');
INSERT INTO "records" VALUES('shuttle','layout','','','{"name":"Shuttle"}');
INSERT INTO "records" VALUES('shuttle','point','main','p0','{"order":1,"position":[0,0,1000],"roll":0,"type":"curve"}');
INSERT INTO "records" VALUES('shuttle','point','main','p1','{"order":2,"position":[12000,500,1000],"roll":0,"type":"curve"}');
INSERT INTO "records" VALUES('shuttle','station','','east','{"align":"nose","name":"East","offset":0,"order":2,"platformLength":4000,"platformSide":"left","point":"p1","stop":"lever","track":"main","wait":5}');
INSERT INTO "records" VALUES('shuttle','station','','west','{"align":"nose","name":"West","offset":0,"order":1,"platformLength":4000,"platformSide":"left","point":"p0","stop":"timed","track":"main","wait":7}');
INSERT INTO "records" VALUES('shuttle','track','','main','{"closed":false,"name":"Track 1","order":1,"smoothing":"uniform"}');
INSERT INTO "records" VALUES('shuttle','train','','red','{"atEnd":"reverse","color":"#d9483b","config":"steady","name":"Red","order":1,"reverse":false,"track":"main","wagons":[{"length":1000,"gap":60,"width":280,"height":300,"mesh":"auto"}]}');
