BEGIN TRANSACTION;
CREATE TABLE boundary_lab_classes (
	code VARCHAR(16) NOT NULL, 
	id VARCHAR(32) NOT NULL, 
	room TEXT, 
	used DOUBLE NOT NULL, 
	PRIMARY KEY (code), 
	UNIQUE (id)
);
INSERT INTO "boundary_lab_classes" VALUES('NCFLZM','a10ee67ac216b4a04f2dc4872d0e75ce',NULL,1.79908620194872450833e+09);
INSERT INTO "boundary_lab_classes" VALUES('ZTJDPR','4d4585d8e875b5819d6f266d2a4f081f','{"id":"4d4585d8e875b5819d6f266d2a4f081f","plan_name":"45","real_names":true,"slide_name":"boundary.bend","pace":"free","stages":{"start/penguins":[0,2,1],"start/tilt":[0,1,2],"sigmoid/squash":[1,1,1],"sigmoid/formula":[0,1,1],"boundary/bias":[0,1,1]},"removed":["780f8ea3ff4d3b51abaef344b5e027db"],"revision":18,"copy":"b9cb813f48a1bd07"}',1.79908637262086296085e+09);
CREATE TABLE boundary_lab_learners (
	class_id VARCHAR(32) NOT NULL, 
	id VARCHAR(32) NOT NULL, 
	alias TEXT NOT NULL, 
	name TEXT NOT NULL, 
	entries TEXT NOT NULL, 
	seen DOUBLE NOT NULL, 
	PRIMARY KEY (class_id, id)
);
INSERT INTO "boundary_lab_learners" VALUES('4d4585d8e875b5819d6f266d2a4f081f','749baf37379dd314f3953de0b8633598','Amber Finch','Learner A','{"since":"1799086356","start/penguins/seen":"yes","last":"sigmoid/place","start/penguins":"depth","start/penguins/second":"length","start/length/seen":"yes","start/length/tries":"1","start/length":"solved","start/length/latest":"length=44.5","start/length/now":"length=44.5","start/tilt/seen":"yes","start/tilt/tries":"2","start/tilt/latest":"line=0.337_0.14_0.553_0.84","start/tilt/now":"line=0.337_0.14_0.553_0.84","start/tilt":"solved","sigmoid/squash/seen":"yes","sigmoid/squash":"zero","1:sigmoid/squash/seen":"yes","1:sigmoid/squash":"half","sigmoid/formula/seen":"yes","sigmoid/formula":"0.25","sigmoid/formula/latest":"0.25","sigmoid/formula/tries":"1","boundary/bias/seen":"yes","boundary/bias":"turns","boundary/bend/seen":"yes","boundary/bend":"straight","sigmoid/place/seen":"yes","sigmoid/place/tries":"2","sigmoid/place/latest":"b=-4","sigmoid/place/now":"b=-4","sigmoid/place":"solved"}',1.79908638538364839556e+09);
INSERT INTO "boundary_lab_learners" VALUES('4d4585d8e875b5819d6f266d2a4f081f','c8005c596c26ce5cd5c86c69edbdb22a','Amber Robin','Zoë B','{"since":"1799086346","start/penguins/seen":"yes","last":"boundary/score","start/penguins":"length","start/penguins/second":"depth","start/length/seen":"yes","start/length/hinted":"yes","start/length/tries":"1","start/length/latest":"length=52","start/length/now":"length=52","start/tilt/seen":"yes","start/tilt/tries":"1","start/tilt/latest":"line=0.557_0.14_0.44_0.84","start/tilt/now":"line=0.557_0.14_0.44_0.84","sigmoid/squash/seen":"yes","sigmoid/squash":"half","1:sigmoid/squash/seen":"yes","1:sigmoid/squash":"zero","sigmoid/formula/seen":"yes","sigmoid/formula":"0.75","sigmoid/formula/latest":"0.75","sigmoid/formula/tries":"1","boundary/bias/seen":"yes","boundary/bias":"away","boundary/bias/why":"Every score drops; so the line moves, naïvely put.","boundary/bend/seen":"yes","boundary/score/seen":"yes","boundary/score/tries":"1","boundary/score":"7","boundary/score/latest":"shown","boundary/score/hinted":"yes"}',1.79908637177152562142e+09);
INSERT INTO "boundary_lab_learners" VALUES('4d4585d8e875b5819d6f266d2a4f081f','16bfddc6b9cfbacd424b10b4570b4a01','Curious Pelican','Learner C','{"since":"1799086338","start/penguins/seen":"yes","last":"sigmoid/weight","start/penguins/second":"length","start/length/seen":"yes","start/tilt/seen":"yes","start/tilt/tries":"1","start/tilt/latest":"line=0.46_0.14_0.505_0.84","start/tilt/now":"line=0.46_0.14_0.505_0.84","sigmoid/squash/seen":"yes","sigmoid/squash":"one","1:sigmoid/squash/seen":"yes","sigmoid/formula/seen":"yes","sigmoid/formula":"1/4","sigmoid/formula/latest":"1/4","sigmoid/formula/tries":"1","boundary/bias/seen":"yes","boundary/bend/seen":"yes","boundary/bend":"curved","boundary/score/seen":"yes","boundary/score/tries":"2","boundary/score":"12","boundary/score/latest":"5","sigmoid/weight/seen":"yes","sigmoid/weight":"steeper"}',1.79908638273757505421e+09);
INSERT INTO "boundary_lab_learners" VALUES('4d4585d8e875b5819d6f266d2a4f081f','780f8ea3ff4d3b51abaef344b5e027db','Swift Badger','Learner D','{"since":"1799086318","start/penguins/seen":"yes","last":"boundary/bend","start/penguins":"depth","start/penguins/second":"depth","start/length/seen":"yes","start/length/tries":"1","start/length/latest":"length=40","start/length/now":"length=40","start/tilt/seen":"yes","sigmoid/squash/seen":"yes","1:sigmoid/squash/seen":"yes","sigmoid/formula/seen":"yes","sigmoid/formula":"3","sigmoid/formula/latest":"3","sigmoid/formula/tries":"1","boundary/bias/seen":"yes","boundary/bend/seen":"yes"}',1.79908636050227165219e+09);
CREATE TABLE boundary_lab_schema (
	version INTEGER NOT NULL, 
	PRIMARY KEY (version)
);
INSERT INTO "boundary_lab_schema" VALUES(1);
COMMIT;
