BEGIN TRANSACTION;
CREATE TABLE ecluse_api_keys (
	hash TEXT NOT NULL, 
	name TEXT NOT NULL, 
	scopes TEXT NOT NULL, 
	tenant TEXT, 
	created_at DATETIME NOT NULL, 
	revoked_at DATETIME, 
	CONSTRAINT ecluse_api_keys_pkey PRIMARY KEY (hash)
);
CREATE TABLE ecluse_arrivals (
	pipeline TEXT NOT NULL, 
	first_seq BIGINT NOT NULL, 
	priority INTEGER NOT NULL, 
	fairness_key TEXT NOT NULL, 
	ready INTEGER NOT NULL, 
	blocked INTEGER NOT NULL, 
	delayed INTEGER NOT NULL, 
	ordering_keys TEXT, 
	CONSTRAINT ecluse_arrivals_pkey PRIMARY KEY (pipeline, first_seq)
);
INSERT INTO "ecluse_arrivals" VALUES('jobs',18,0,'',1,0,0,NULL);
INSERT INTO "ecluse_arrivals" VALUES('flows',19,0,'',0,0,1,NULL);
INSERT INTO "ecluse_arrivals" VALUES('jobs',20,0,'',1,0,0,NULL);
CREATE TABLE ecluse_attempts (
	seq BIGINT NOT NULL, 
	version INTEGER NOT NULL, 
	stage TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	status TEXT NOT NULL, 
	started_at DOUBLE NOT NULL, 
	seconds DOUBLE NOT NULL, 
	recorded_at DOUBLE NOT NULL, 
	failure TEXT, 
	worker TEXT, 
	workflow_id TEXT, 
	step TEXT, 
	step_seconds DOUBLE, 
	CONSTRAINT ecluse_attempts_pkey PRIMARY KEY (seq, version)
);
INSERT INTO "ecluse_attempts" VALUES(1,1,'first',1,'SUCCESS',1.79906491845955014229e+09,1.19629999971948564053e-04,1799064918.462,NULL,'99a8884ba5b7','pipeline/ticks/ed366667125e4a6deff4','SUCCESS',1.19629999971948564053e-04);
INSERT INTO "ecluse_attempts" VALUES(2,1,'charge',1,'SUCCESS',1.79906491944203734398e+09,9.76800001808442175388e-05,1799064919.443,NULL,'99a8884ba5b7','pipeline/flows/signal','SUCCESS',9.76800001808442175388e-05);
INSERT INTO "ecluse_attempts" VALUES(2,2,'items:split',1,'WAITING',1.79906491944629406929e+09,7.61600003897911e-05,1799064919.447,NULL,'99a8884ba5b7','pipeline/flows/signal',NULL,NULL);
INSERT INTO "ecluse_attempts" VALUES(3,1,'items.paid',1,'WAITING',1.79906491947950458527e+09,5.23199996678158640862e-05,1799064919.482,NULL,'99a8884ba5b7','pipeline/flows/signal~691a6605',NULL,NULL);
INSERT INTO "ecluse_attempts" VALUES(4,1,'charge',1,'SUCCESS',1.79906491954376173019e+09,1.12830000944086350501e-04,1799064919.545,NULL,'99a8884ba5b7','pipeline/flows/undo','SUCCESS',1.12830000944086350501e-04);
INSERT INTO "ecluse_attempts" VALUES(4,2,'items:split',1,'WAITING',1.79906491954916024208e+09,9.30599999264814e-05,1799064919.551,NULL,'99a8884ba5b7','pipeline/flows/undo',NULL,NULL);
INSERT INTO "ecluse_attempts" VALUES(5,1,'items.paid',1,'WAITING',1.7990649195689496994e+09,6.30600006843451410532e-05,1799064919.57,NULL,'99a8884ba5b7','pipeline/flows/undo~c4c2e2b4',NULL,NULL);
INSERT INTO "ecluse_attempts" VALUES(4,3,'items:split',0,'CANCELLED',1799064919.584,0.0,1799064919.584,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "ecluse_attempts" VALUES(5,2,'items.paid',0,'CANCELLED',1799064919.584,0.0,1799064919.584,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "ecluse_attempts" VALUES(4,4,'items:split',1,'RESUMED',1799064919.602,0.0,1799064919.602,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "ecluse_attempts" VALUES(4,5,'charge:undo',1,'POSTPONED',1799064919.62066,3.87509999200119636953e-04,1799064919.622,NULL,'99a8884ba5b7','pipeline/flows/undo',NULL,NULL);
INSERT INTO "ecluse_attempts" VALUES(6,1,'first',1,'SUCCESS',1.79906491966410756111e+09,1.05860000985558144748e-04,1799064919.665,NULL,'99a8884ba5b7','pipeline/jobs/finished','SUCCESS',1.05860000985558144748e-04);
INSERT INTO "ecluse_attempts" VALUES(6,2,'both',1,'SUCCESS',1.79906491966818451881e+09,1.45539999721222557127e-04,1799064919.669,NULL,'99a8884ba5b7','pipeline/jobs/finished','SUCCESS',1.45539999721222557127e-04);
INSERT INTO "ecluse_attempts" VALUES(6,3,'sign-off',1,'SKIPPED',1.7990649196714425087e+09,3.53399991581682115793e-05,1799064919.672,NULL,'99a8884ba5b7','pipeline/jobs/finished','SKIPPED',3.53399991581682115793e-05);
INSERT INTO "ecluse_attempts" VALUES(6,4,'work',1,'SUCCESS',1.79906491967525053024e+09,8.63099994603544473648e-05,1799064919.677,NULL,'99a8884ba5b7','pipeline/jobs/finished','SUCCESS',8.63099994603544473648e-05);
INSERT INTO "ecluse_attempts" VALUES(6,5,'last',1,'SUCCESS',1.79906491968125534058e+09,6.81399997120024636388e-05,1799064919.682,NULL,'99a8884ba5b7','pipeline/jobs/finished','SUCCESS',6.81399997120024636388e-05);
INSERT INTO "ecluse_attempts" VALUES(7,1,'first',1,'SUCCESS',1.79906491971304416656e+09,7.75999997131293639541e-05,1799064919.714,NULL,'99a8884ba5b7','pipeline/jobs/approval','SUCCESS',7.75999997131293639541e-05);
INSERT INTO "ecluse_attempts" VALUES(7,2,'both',1,'SUCCESS',1.79906491971725583076e+09,1.49790001159999519587e-04,1799064919.718,NULL,'99a8884ba5b7','pipeline/jobs/approval','SUCCESS',1.49790001159999519587e-04);
INSERT INTO "ecluse_attempts" VALUES(7,3,'sign-off',1,'AWAITING_APPROVAL',1.79906491972013568878e+09,3.49199999618576839566e-05,1799064919.723,NULL,'99a8884ba5b7','pipeline/jobs/approval',NULL,NULL);
INSERT INTO "ecluse_attempts" VALUES(8,1,'first',1,'SUCCESS',1.79906491978007721901e+09,8.62400011101272e-05,1799064919.781,NULL,'99a8884ba5b7','pipeline/jobs/dead-letter','SUCCESS',8.62400011101272e-05);
INSERT INTO "ecluse_attempts" VALUES(8,2,'both',1,'SUCCESS',1.79906491978426170349e+09,1.30720000015571713448e-04,1799064919.785,NULL,'99a8884ba5b7','pipeline/jobs/dead-letter','SUCCESS',1.30720000015571713448e-04);
INSERT INTO "ecluse_attempts" VALUES(8,3,'sign-off',1,'SKIPPED',1.79906491978829312325e+09,3.51099988620262593031e-05,1799064919.789,NULL,'99a8884ba5b7','pipeline/jobs/dead-letter','SKIPPED',3.51099988620262593031e-05);
INSERT INTO "ecluse_attempts" VALUES(8,4,'work',1,'FAILURE',1.79906491979172348976e+09,6.17099994997261092067e-05,1799064919.794,'{"type":"PermanentError","message":"no such article","traceback":"Traceback (most recent call last):\n  File \"tests/upgrades/app.py\", line 49, in work\n    raise PermanentError(\"no such article\")\necluse.pipelines.definition.exceptions.PermanentError: no such article\n"}','99a8884ba5b7','pipeline/jobs/dead-letter','FAILURE',6.17099994997261092067e-05);
INSERT INTO "ecluse_attempts" VALUES(10,1,'first',1,'SUCCESS',1.79906491984210348129e+09,8.17799991637002676725e-05,1799064919.843,NULL,'99a8884ba5b7','pipeline/narrow/stopped-stage','SUCCESS',8.17799991637002676725e-05);
INSERT INTO "ecluse_attempts" VALUES(12,1,'first',1,'SUCCESS',1.79906491989080834389e+09,8.7169999460456892848e-05,1799064919.892,NULL,'99a8884ba5b7','pipeline/jobs/woken','SUCCESS',8.7169999460456892848e-05);
INSERT INTO "ecluse_attempts" VALUES(13,1,'first',1,'SUCCESS',1.79906491989091873169e+09,3.27399993693688884377e-05,1799064919.892,NULL,'99a8884ba5b7','pipeline/jobs/woken','SUCCESS',3.27399993693688884377e-05);
INSERT INTO "ecluse_attempts" VALUES(12,2,'both',1,'SUCCESS',1.79906491989499902725e+09,1.53599999975995160639e-04,1799064919.896,NULL,'99a8884ba5b7','pipeline/jobs/woken','SUCCESS',1.53599999975995160639e-04);
INSERT INTO "ecluse_attempts" VALUES(13,2,'both',1,'SUCCESS',1.79906491989517068863e+09,7.06099999661091715097e-05,1799064919.896,NULL,'99a8884ba5b7','pipeline/jobs/woken','SUCCESS',7.06099999661091715097e-05);
INSERT INTO "ecluse_attempts" VALUES(12,3,'sign-off',1,'SKIPPED',1.79906491990207338333e+09,3.87899999623186886311e-05,1799064919.903,NULL,'99a8884ba5b7','pipeline/jobs/woken','SKIPPED',3.87899999623186886311e-05);
INSERT INTO "ecluse_attempts" VALUES(13,3,'sign-off',1,'SKIPPED',1.7990649199021320343e+09,1.00399993243627250195e-05,1799064919.903,NULL,'99a8884ba5b7','pipeline/jobs/woken','SKIPPED',1.00399993243627250195e-05);
INSERT INTO "ecluse_attempts" VALUES(12,4,'work',1,'SUCCESS',1.79906491990627884865e+09,7.15599999239202588797e-05,1799064919.907,NULL,'99a8884ba5b7','pipeline/jobs/woken','SUCCESS',7.15599999239202588797e-05);
INSERT INTO "ecluse_attempts" VALUES(13,4,'work',1,'SUCCESS',1.79906491990636825562e+09,2.96700000035343691707e-05,1799064919.907,NULL,'99a8884ba5b7','pipeline/jobs/woken','SUCCESS',2.96700000035343691707e-05);
INSERT INTO "ecluse_attempts" VALUES(13,5,'last',0,'CANCELLED',1799064919.921,0.0,1799064919.921,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "ecluse_attempts" VALUES(14,1,'first',1,'SUCCESS',1.79906491996706104279e+09,7.90300000517163425684e-05,1799064919.968,NULL,'99a8884ba5b7','pipeline/jobs/branch','SUCCESS',7.90300000517163425684e-05);
INSERT INTO "ecluse_attempts" VALUES(14,2,'both',1,'POSTPONED',1.7990649199702539444e+09,1.40359999932115897536e-04,1799064919.971,NULL,'99a8884ba5b7','pipeline/jobs/branch',NULL,NULL);
INSERT INTO "ecluse_attempts" VALUES(15,1,'first',1,'SUCCESS',1.79906492001004171371e+09,8.75999994605081155896e-05,1799064920.011,NULL,'99a8884ba5b7','pipeline/jobs/retry','SUCCESS',8.75999994605081155896e-05);
INSERT INTO "ecluse_attempts" VALUES(15,2,'both',1,'SUCCESS',1.79906492001411437988e+09,2.678799992281710729e-04,1799064920.015,NULL,'99a8884ba5b7','pipeline/jobs/retry','SUCCESS',2.678799992281710729e-04);
INSERT INTO "ecluse_attempts" VALUES(15,3,'sign-off',1,'SKIPPED',1.79906492001833748817e+09,3.51500002579996362329e-05,1799064920.019,NULL,'99a8884ba5b7','pipeline/jobs/retry','SKIPPED',3.51500002579996362329e-05);
INSERT INTO "ecluse_attempts" VALUES(15,4,'work',1,'FAILURE',1.79906492002209711075e+09,6.96200004313141107559e-05,1799064920.023,'{"type":"ConnectionError","message":"the warehouse is down","traceback":"Traceback (most recent call last):\n  File \"tests/upgrades/app.py\", line 47, in work\n    raise ConnectionError(\"the warehouse is down\")\nConnectionError: the warehouse is down\n"}','99a8884ba5b7','pipeline/jobs/retry',NULL,NULL);
INSERT INTO "ecluse_attempts" VALUES(16,1,'first',1,'SUCCESS',1.79906492005487561226e+09,8.00100006017601117492e-05,1799064920.056,NULL,'99a8884ba5b7','pipeline/jobs/dead-worker','SUCCESS',8.00100006017601117492e-05);
INSERT INTO "ecluse_attempts" VALUES(16,2,'both',1,'SUCCESS',1.79906492006102585793e+09,1.39040001158718951046e-04,1799064920.062,NULL,'99a8884ba5b7','pipeline/jobs/dead-worker','SUCCESS',1.39040001158718951046e-04);
INSERT INTO "ecluse_attempts" VALUES(16,3,'sign-off',1,'SKIPPED',1.79906492006437134743e+09,3.18299989885417744517e-05,1799064920.065,NULL,'99a8884ba5b7','pipeline/jobs/dead-worker','SKIPPED',3.18299989885417744517e-05);
INSERT INTO "ecluse_attempts" VALUES(17,1,'first',1,'SUCCESS',1.79906492009807801247e+09,7.99300014477921649814e-05,1799064920.099,NULL,'99a8884ba5b7','pipeline/jobs/slot','SUCCESS',7.99300014477921649814e-05);
INSERT INTO "ecluse_attempts" VALUES(17,2,'both',1,'SUCCESS',1.79906492010226535797e+09,1.23750000057043507695e-04,1799064920.103,NULL,'99a8884ba5b7','pipeline/jobs/slot','SUCCESS',1.23750000057043507695e-04);
INSERT INTO "ecluse_attempts" VALUES(17,3,'sign-off',1,'SKIPPED',1.79906492010728740692e+09,3.54099993273848667741e-05,1799064920.108,NULL,'99a8884ba5b7','pipeline/jobs/slot','SKIPPED',3.54099993273848667741e-05);
CREATE TABLE ecluse_claims (
	pipeline TEXT NOT NULL, 
	stage TEXT NOT NULL, 
	worker TEXT NOT NULL, 
	aliases TEXT NOT NULL, 
	slots INTEGER NOT NULL, 
	messages INTEGER NOT NULL, 
	running INTEGER NOT NULL, 
	workflows INTEGER NOT NULL, 
	expires_at DOUBLE NOT NULL, 
	stale BOOLEAN NOT NULL, 
	CONSTRAINT ecluse_claims_pkey PRIMARY KEY (pipeline, stage, worker)
);
INSERT INTO "ecluse_claims" VALUES('jobs','work','99a8884ba5b7','',1,2,1,0,1799064923.108,0);
CREATE TABLE ecluse_counters (
	pipeline TEXT NOT NULL, 
	stage TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	label TEXT NOT NULL, 
	count BIGINT NOT NULL, 
	seconds DOUBLE NOT NULL, 
	CONSTRAINT ecluse_counters_pkey PRIMARY KEY (pipeline, stage, kind, label)
);
INSERT INTO "ecluse_counters" VALUES('ticks','','submitted','',1,0.0);
INSERT INTO "ecluse_counters" VALUES('ticks','first','steps','SUCCESS',1,1.19629999971948564053e-04);
INSERT INTO "ecluse_counters" VALUES('ticks','','ended','SUCCESS',1,8.5999965667724609375e-02);
INSERT INTO "ecluse_counters" VALUES('ticks','first','calls','',1,1.19629999971948564053e-04);
INSERT INTO "ecluse_counters" VALUES('ticks','','period','119937661',1,0.0);
INSERT INTO "ecluse_counters" VALUES('flows','','submitted','',2,0.0);
INSERT INTO "ecluse_counters" VALUES('flows','charge','steps','SUCCESS',2,2.10510001124930568039e-04);
INSERT INTO "ecluse_counters" VALUES('flows','charge','calls','',2,2.10510001124930568039e-04);
INSERT INTO "ecluse_counters" VALUES('flows','items:split','calls','',2,1.69220000316272489727e-04);
INSERT INTO "ecluse_counters" VALUES('flows','items.paid','calls','',2,0.000115380000352161);
INSERT INTO "ecluse_counters" VALUES('flows','charge:undo','calls','',1,3.87509999200119636953e-04);
INSERT INTO "ecluse_counters" VALUES('flows','','kept_signals','',1,0.0);
INSERT INTO "ecluse_counters" VALUES('jobs','','submitted','',10,0.0);
INSERT INTO "ecluse_counters" VALUES('jobs','first','steps','SUCCESS',9,7.16180002200417220592e-04);
INSERT INTO "ecluse_counters" VALUES('jobs','first','calls','',9,7.16180002200417220592e-04);
INSERT INTO "ecluse_counters" VALUES('jobs','both','steps','SUCCESS',8,1.18093000128283165395e-03);
INSERT INTO "ecluse_counters" VALUES('jobs','both','calls','',9,1.32129000121494755149e-03);
INSERT INTO "ecluse_counters" VALUES('jobs','sign-off','steps','SKIPPED',7,2.21669995880802161992e-04);
INSERT INTO "ecluse_counters" VALUES('jobs','sign-off','calls','',8,2.56589995842659845948e-04);
INSERT INTO "ecluse_counters" VALUES('jobs','work','steps','SUCCESS',3,1.87539999387809075415e-04);
INSERT INTO "ecluse_counters" VALUES('jobs','work','calls','',5,3.18869999318849295378e-04);
INSERT INTO "ecluse_counters" VALUES('jobs','last','steps','SUCCESS',1,6.81399997120024636388e-05);
INSERT INTO "ecluse_counters" VALUES('jobs','','ended','SUCCESS',1,3.69999408721923828125e-02);
INSERT INTO "ecluse_counters" VALUES('jobs','last','calls','',1,6.81399997120024636388e-05);
INSERT INTO "ecluse_counters" VALUES('jobs','','period','119937661',3,0.0);
INSERT INTO "ecluse_counters" VALUES('jobs','work','steps','FAILURE',1,6.17099994997261092067e-05);
INSERT INTO "ecluse_counters" VALUES('jobs','','ended','FAILURE',1,5.399990081787109375e-02);
INSERT INTO "ecluse_counters" VALUES('jobs','work','dead_letters','',1,0.0);
INSERT INTO "ecluse_counters" VALUES('jobs','work','causes','PermanentError',1,0.0);
INSERT INTO "ecluse_counters" VALUES('narrow','','submitted','',2,0.0);
INSERT INTO "ecluse_counters" VALUES('narrow','first','steps','SUCCESS',1,8.17799991637002676725e-05);
INSERT INTO "ecluse_counters" VALUES('narrow','first','calls','',1,8.17799991637002676725e-05);
INSERT INTO "ecluse_counters" VALUES('jobs','','ended','CANCELLED',1,4.699993133544921875e-02);
INSERT INTO "ecluse_counters" VALUES('jobs','work','retries','',1,0.0);
CREATE TABLE ecluse_failure_notices (
	seq BIGINT NOT NULL, 
	version INTEGER NOT NULL, 
	pipeline TEXT NOT NULL, 
	letter TEXT NOT NULL, 
	payload TEXT NOT NULL, 
	metadata TEXT NOT NULL, 
	attempts INTEGER NOT NULL, 
	due_at DOUBLE NOT NULL, 
	CONSTRAINT ecluse_failure_notices_pkey PRIMARY KEY (seq, version)
);
CREATE TABLE ecluse_hints (
	id INTEGER NOT NULL, 
	topics TEXT NOT NULL, 
	CONSTRAINT ecluse_hints_pkey PRIMARY KEY (id)
);
INSERT INTO "ecluse_hints" VALUES(1,'3d7aea621828461298a98f679fb116fd
directory');
INSERT INTO "ecluse_hints" VALUES(2,'3d7aea621828461298a98f679fb116fd
approvals');
INSERT INTO "ecluse_hints" VALUES(3,'d1e32e5f5d4441e8b94e38a3d2de2b0f
approval-events
approval/01a2e0a0-10f5-7d17-9ca2-34ce2df3c623');
INSERT INTO "ecluse_hints" VALUES(4,'d1e32e5f5d4441e8b94e38a3d2de2b0f
approval-events
approval/01a2e0a0-10f5-7d17-9ca2-34ce2df3c623');
INSERT INTO "ecluse_hints" VALUES(5,'76fd1d8cb4a14ef68a31d5a891d5a83c
workers');
INSERT INTO "ecluse_hints" VALUES(6,'76fd1d8cb4a14ef68a31d5a891d5a83c
work/jobs');
INSERT INTO "ecluse_hints" VALUES(7,'76fd1d8cb4a14ef68a31d5a891d5a83c
work/narrow');
INSERT INTO "ecluse_hints" VALUES(8,'76fd1d8cb4a14ef68a31d5a891d5a83c
work/ticks');
INSERT INTO "ecluse_hints" VALUES(9,'76fd1d8cb4a14ef68a31d5a891d5a83c
work/flows');
INSERT INTO "ecluse_hints" VALUES(10,'3d7aea621828461298a98f679fb116fd
approvals');
INSERT INTO "ecluse_hints" VALUES(11,'76fd1d8cb4a14ef68a31d5a891d5a83c
approval-events
approval/01a2e0a0-1922-7bb9-a368-ca69ca9822e6');
INSERT INTO "ecluse_hints" VALUES(12,'76fd1d8cb4a14ef68a31d5a891d5a83c
work/ticks');
INSERT INTO "ecluse_hints" VALUES(13,'76fd1d8cb4a14ef68a31d5a891d5a83c
approval-events
approval/01a2e0a0-1922-7bb9-a368-ca69ca9822e6');
INSERT INTO "ecluse_hints" VALUES(14,'3d7aea621828461298a98f679fb116fd
approvals');
INSERT INTO "ecluse_hints" VALUES(15,'76fd1d8cb4a14ef68a31d5a891d5a83c
ended/01a2e0a0194970a76453711d2cb040a4');
INSERT INTO "ecluse_hints" VALUES(16,'76fd1d8cb4a14ef68a31d5a891d5a83c
approval-events
approval/01a2e0a0-19b6-75e1-aea0-d39417f7ce32');
INSERT INTO "ecluse_hints" VALUES(17,'3d7aea621828461298a98f679fb116fd
approvals');
INSERT INTO "ecluse_hints" VALUES(18,'76fd1d8cb4a14ef68a31d5a891d5a83c
approval-events
approval/01a2e0a0-19ee-74fb-893f-08c5a6b6ceab');
INSERT INTO "ecluse_hints" VALUES(19,'3d7aea621828461298a98f679fb116fd
approvals');
INSERT INTO "ecluse_hints" VALUES(20,'76fd1d8cb4a14ef68a31d5a891d5a83c
approval/01a2e0a0-1a1e-7084-8ced-8f11dd997f85
approval-events');
INSERT INTO "ecluse_hints" VALUES(21,'76fd1d8cb4a14ef68a31d5a891d5a83c
approval/01a2e0a0-1a1e-7084-8ced-8f11dd997f85
approval-events');
INSERT INTO "ecluse_hints" VALUES(22,'3d7aea621828461298a98f679fb116fd
approvals');
INSERT INTO "ecluse_hints" VALUES(23,'76fd1d8cb4a14ef68a31d5a891d5a83c
approval-events
approval/01a2e0a0-1a77-7f2b-bcf3-0bf98023a6fe');
INSERT INTO "ecluse_hints" VALUES(24,'76fd1d8cb4a14ef68a31d5a891d5a83c
approval-events
approval/01a2e0a0-1a77-7f2b-bcf3-0bf98023a6fe');
INSERT INTO "ecluse_hints" VALUES(25,'3d7aea621828461298a98f679fb116fd
approvals');
INSERT INTO "ecluse_hints" VALUES(26,'76fd1d8cb4a14ef68a31d5a891d5a83c
approval-events
approval/01a2e0a0-1aea-7902-a148-eac33002d66a');
INSERT INTO "ecluse_hints" VALUES(27,'76fd1d8cb4a14ef68a31d5a891d5a83c
approval-events
approval/01a2e0a0-1aea-7902-a148-eac33002d66a');
INSERT INTO "ecluse_hints" VALUES(28,'3d7aea621828461298a98f679fb116fd
approvals');
INSERT INTO "ecluse_hints" VALUES(29,'76fd1d8cb4a14ef68a31d5a891d5a83c
approval-events
approval/01a2e0a0-1c06-7c3f-9a6b-5e720bdda249');
INSERT INTO "ecluse_hints" VALUES(30,'3d7aea621828461298a98f679fb116fd
directory');
INSERT INTO "ecluse_hints" VALUES(31,'76fd1d8cb4a14ef68a31d5a891d5a83c
approvals');
INSERT INTO "ecluse_hints" VALUES(32,'76fd1d8cb4a14ef68a31d5a891d5a83c
approval-events
approval/01a2e0a0-1c06-7c3f-9a6b-5e720bdda249');
INSERT INTO "ecluse_hints" VALUES(33,'3d7aea621828461298a98f679fb116fd
work/flows');
INSERT INTO "ecluse_hints" VALUES(34,'3d7aea621828461298a98f679fb116fd
work/flows');
INSERT INTO "ecluse_hints" VALUES(35,'3d7aea621828461298a98f679fb116fd
work/flows');
INSERT INTO "ecluse_hints" VALUES(36,'3d7aea621828461298a98f679fb116fd
work/flows');
INSERT INTO "ecluse_hints" VALUES(37,'3d7aea621828461298a98f679fb116fd
work/jobs');
INSERT INTO "ecluse_hints" VALUES(38,'76fd1d8cb4a14ef68a31d5a891d5a83c
ended/01a2e0a01e5c3f6ac700fe324a76c194');
INSERT INTO "ecluse_hints" VALUES(39,'3d7aea621828461298a98f679fb116fd
work/jobs');
INSERT INTO "ecluse_hints" VALUES(40,'76fd1d8cb4a14ef68a31d5a891d5a83c
approvals');
INSERT INTO "ecluse_hints" VALUES(41,'3d7aea621828461298a98f679fb116fd
work/jobs');
INSERT INTO "ecluse_hints" VALUES(42,'76fd1d8cb4a14ef68a31d5a891d5a83c
approval-events
approval/01a2e0a0-1eab-74c8-91b5-6364a3e13e4e');
INSERT INTO "ecluse_hints" VALUES(43,'76fd1d8cb4a14ef68a31d5a891d5a83c
ended/01a2e0a01ebb218c6fbe41013f38dcad');
INSERT INTO "ecluse_hints" VALUES(44,'3d7aea621828461298a98f679fb116fd
work/jobs');
INSERT INTO "ecluse_hints" VALUES(45,'3d7aea621828461298a98f679fb116fd
work/narrow');
INSERT INTO "ecluse_hints" VALUES(46,'3d7aea621828461298a98f679fb116fd
work/narrow');
INSERT INTO "ecluse_hints" VALUES(47,'76fd1d8cb4a14ef68a31d5a891d5a83c
drained/narrow');
INSERT INTO "ecluse_hints" VALUES(48,'3d7aea621828461298a98f679fb116fd
work/narrow');
INSERT INTO "ecluse_hints" VALUES(49,'3d7aea621828461298a98f679fb116fd
work/jobs');
INSERT INTO "ecluse_hints" VALUES(50,'3d7aea621828461298a98f679fb116fd
work/jobs');
INSERT INTO "ecluse_hints" VALUES(51,'76fd1d8cb4a14ef68a31d5a891d5a83c
drained/jobs');
INSERT INTO "ecluse_hints" VALUES(52,'76fd1d8cb4a14ef68a31d5a891d5a83c
drained/jobs');
INSERT INTO "ecluse_hints" VALUES(53,'76fd1d8cb4a14ef68a31d5a891d5a83c
drained/jobs');
INSERT INTO "ecluse_hints" VALUES(54,'76fd1d8cb4a14ef68a31d5a891d5a83c
drained/jobs');
INSERT INTO "ecluse_hints" VALUES(55,'3d7aea621828461298a98f679fb116fd
ended/01a2e0a01f42492efaa38245b7b63c6a
execution-ended
work/jobs');
INSERT INTO "ecluse_hints" VALUES(56,'3d7aea621828461298a98f679fb116fd
approvals');
INSERT INTO "ecluse_hints" VALUES(57,'76fd1d8cb4a14ef68a31d5a891d5a83c
approval-events
approval/01a2e0a0-1f75-7b44-9ea0-3642b1feafb3');
INSERT INTO "ecluse_hints" VALUES(58,'3d7aea621828461298a98f679fb116fd
work/jobs');
INSERT INTO "ecluse_hints" VALUES(59,'76fd1d8cb4a14ef68a31d5a891d5a83c
drained/jobs');
INSERT INTO "ecluse_hints" VALUES(60,'76fd1d8cb4a14ef68a31d5a891d5a83c
drained/jobs');
INSERT INTO "ecluse_hints" VALUES(61,'3d7aea621828461298a98f679fb116fd
work/jobs');
INSERT INTO "ecluse_hints" VALUES(62,'76fd1d8cb4a14ef68a31d5a891d5a83c
drained/jobs');
INSERT INTO "ecluse_hints" VALUES(63,'76fd1d8cb4a14ef68a31d5a891d5a83c
drained/jobs');
INSERT INTO "ecluse_hints" VALUES(64,'76fd1d8cb4a14ef68a31d5a891d5a83c
drained/jobs');
INSERT INTO "ecluse_hints" VALUES(65,'76fd1d8cb4a14ef68a31d5a891d5a83c
drained/jobs');
INSERT INTO "ecluse_hints" VALUES(66,'3d7aea621828461298a98f679fb116fd
work/jobs');
INSERT INTO "ecluse_hints" VALUES(67,'76fd1d8cb4a14ef68a31d5a891d5a83c
drained/jobs');
INSERT INTO "ecluse_hints" VALUES(68,'76fd1d8cb4a14ef68a31d5a891d5a83c
drained/jobs');
INSERT INTO "ecluse_hints" VALUES(69,'76fd1d8cb4a14ef68a31d5a891d5a83c
drained/jobs');
INSERT INTO "ecluse_hints" VALUES(70,'3d7aea621828461298a98f679fb116fd
work/jobs');
INSERT INTO "ecluse_hints" VALUES(71,'76fd1d8cb4a14ef68a31d5a891d5a83c
drained/jobs');
INSERT INTO "ecluse_hints" VALUES(72,'76fd1d8cb4a14ef68a31d5a891d5a83c
drained/jobs');
INSERT INTO "ecluse_hints" VALUES(73,'76fd1d8cb4a14ef68a31d5a891d5a83c
drained/jobs');
INSERT INTO "ecluse_hints" VALUES(74,'3d7aea621828461298a98f679fb116fd
work/jobs');
INSERT INTO "ecluse_hints" VALUES(75,'3d7aea621828461298a98f679fb116fd
work/flows');
INSERT INTO "ecluse_hints" VALUES(76,'
work/jobs');
INSERT INTO "ecluse_hints" VALUES(77,'3d7aea621828461298a98f679fb116fd
approvals');
INSERT INTO "ecluse_hints" VALUES(78,'3d7aea621828461298a98f679fb116fd
approvals');
CREATE TABLE ecluse_idempotency_keys (
	scope TEXT NOT NULL, 
	"key" TEXT NOT NULL, 
	digest TEXT NOT NULL, 
	answer TEXT, 
	created_at DOUBLE NOT NULL, 
	CONSTRAINT ecluse_idempotency_keys_pkey PRIMARY KEY (scope, "key")
);
CREATE TABLE ecluse_items (
	map TEXT NOT NULL, 
	chunk INTEGER NOT NULL, 
	json TEXT NOT NULL, 
	CONSTRAINT ecluse_items_pkey PRIMARY KEY (map, chunk)
);
CREATE TABLE ecluse_key_starts (
	pipeline TEXT NOT NULL, 
	stage TEXT NOT NULL, 
	fairness_key TEXT NOT NULL, 
	next_call_at DOUBLE NOT NULL, 
	CONSTRAINT ecluse_key_starts_pkey PRIMARY KEY (pipeline, stage, fairness_key)
);
CREATE TABLE ecluse_lanes (
	pipeline TEXT NOT NULL, 
	stage TEXT NOT NULL, 
	rank INTEGER NOT NULL, 
	fairness_key TEXT NOT NULL, 
	ready BIGINT NOT NULL, 
	waiting BIGINT NOT NULL, 
	turn DOUBLE NOT NULL, 
	CONSTRAINT ecluse_lanes_pkey PRIMARY KEY (pipeline, stage, rank, fairness_key)
);
INSERT INTO "ecluse_lanes" VALUES('flows','',-5,'acme',0,0,1799064919.534);
CREATE TABLE ecluse_maps (
	id TEXT NOT NULL, 
	parent BIGINT NOT NULL, 
	stage TEXT NOT NULL, 
	size INTEGER NOT NULL, 
	released INTEGER NOT NULL, 
	open INTEGER NOT NULL, 
	undoing BOOLEAN NOT NULL, 
	expired BOOLEAN DEFAULT 0 NOT NULL, 
	CONSTRAINT ecluse_maps_pkey PRIMARY KEY (id)
);
INSERT INTO "ecluse_maps" VALUES('01a2e0a01d6a20e536769c9ec800da16/2',2,'items:split',1,1,1,0,0);
INSERT INTO "ecluse_maps" VALUES('01a2e0a01de625d960e146dca0641f05/2',4,'items:split',1,1,0,1,0);
CREATE TABLE ecluse_messages (
	seq INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	id TEXT NOT NULL, 
	pipeline TEXT NOT NULL, 
	execution_id TEXT, 
	position INTEGER, 
	dedupe_key TEXT, 
	digests TEXT, 
	ordering_key TEXT, 
	status TEXT DEFAULT 'PENDING' NOT NULL, 
	revision INTEGER DEFAULT '0' NOT NULL, 
	submitted_at DOUBLE NOT NULL, 
	finished_at DOUBLE, 
	approval_id TEXT, 
	closed BOOLEAN DEFAULT 0 NOT NULL, priority INTEGER DEFAULT '0' NOT NULL, fairness_key TEXT DEFAULT '' NOT NULL, delay DOUBLE, trace TEXT, map TEXT, item INTEGER, restarted_at DOUBLE, 
	CONSTRAINT ecluse_messages_id_key UNIQUE (id)
);
INSERT INTO "ecluse_messages" VALUES(1,'01a2e0a0194970a76453711d2cb040a4','ticks','ed366667125e4a6deff4',NULL,'schedule/ticks/yearly-2027-01-04T12:15:18Z','0e6843bb43ccd7656a10c6cccec9eab2',NULL,'SUCCESS',0,1799064918.376,1799064918.462,NULL,1,0,'',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "ecluse_messages" VALUES(2,'01a2e0a01d6a20e536769c9ec800da16','flows','signal',0,NULL,'0773fc0282f12db3fa089017626142a8',NULL,'PENDING',0,1799064919.407,NULL,NULL,0,5,'acme',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "ecluse_messages" VALUES(3,'01a2e0a01d9c0db03f238b7d56b78cbc','flows','signal',NULL,NULL,NULL,NULL,'PENDING',0,1799064919.407,NULL,NULL,0,5,'acme',NULL,NULL,'01a2e0a01d6a20e536769c9ec800da16/2',0,NULL);
INSERT INTO "ecluse_messages" VALUES(4,'01a2e0a01de625d960e146dca0641f05','flows','undo',0,NULL,'e29d0d5e2bf1db67bab2e1af41aab7ad',NULL,'PENDING',0,1799064919.527,NULL,NULL,0,5,'acme',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "ecluse_messages" VALUES(5,'01a2e0a01e0175b34087ada5dcdca8f8','flows','undo',NULL,NULL,NULL,NULL,'CANCELLED',0,1799064919.527,1799064919.584,NULL,1,5,'acme',NULL,NULL,'01a2e0a01de625d960e146dca0641f05/2',0,NULL);
INSERT INTO "ecluse_messages" VALUES(6,'01a2e0a01e5c3f6ac700fe324a76c194','jobs','finished',0,NULL,'9f5e4864c2034f3205b044c1518d83d0',NULL,'SUCCESS',0,1799064919.645,1799064919.682,NULL,1,0,'',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "ecluse_messages" VALUES(7,'01a2e0a01e8878d5ed987c0605f22759','jobs','approval',0,NULL,'b26f9b7addd3fe1ed7fad9de04b41014',NULL,'AWAITING_APPROVAL',0,1799064919.688,NULL,'01a2e0a0-1eab-74c8-91b5-6364a3e13e4e',0,0,'',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "ecluse_messages" VALUES(8,'01a2e0a01ebb218c6fbe41013f38dcad','jobs','dead-letter',0,NULL,'fef23a060ce914430a32db71eb1fe8cb','k','FAILURE',0,1799064919.74,1799064919.794,NULL,0,0,'',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "ecluse_messages" VALUES(9,'01a2e0a01f0a74f53829ee4557470aaf','jobs','its-key',0,NULL,'ecf300bb8e1923969eb4ec91a41d6c35','k','PENDING',0,1799064919.818,NULL,NULL,0,0,'',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "ecluse_messages" VALUES(10,'01a2e0a01f0e1c7f26a4ce6d1652ff28','narrow','stopped-stage',0,NULL,'11b100085079c72b6f9fd19fe80edae6',NULL,'PENDING',0,1799064919.822,NULL,NULL,0,0,'',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "ecluse_messages" VALUES(11,'01a2e0a01f3d3a4e19eeec88ec4bfbe1','narrow','room',0,NULL,'c6451b77e8982f9ada1bbe29ac98a675',NULL,'PENDING',0,1799064919.869,NULL,NULL,0,0,'',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "ecluse_messages" VALUES(12,'01a2e0a01f42492efaa38245b7b63c69','jobs','woken',0,NULL,'f9ff21e6f93b5440c20ff2e63d7580c3',NULL,'PENDING',0,1799064919.874,NULL,NULL,0,0,'',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "ecluse_messages" VALUES(13,'01a2e0a01f42492efaa38245b7b63c6a','jobs','woken',1,NULL,'07cdbb794df933c213a3e4ea9272ec36',NULL,'CANCELLED',0,1799064919.874,1799064919.921,NULL,1,0,'',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "ecluse_messages" VALUES(14,'01a2e0a01f8d6c24dded842ae000bfb6','jobs','branch',0,NULL,'43d0fdcc5c26efd62aafe68ccdb62679',NULL,'PENDING',0,1799064919.949,NULL,NULL,0,0,'',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "ecluse_messages" VALUES(15,'01a2e0a01fa831a4366087a0aa068efc','jobs','retry',0,NULL,'f11e2a886512dccc81934dc344c2d574',NULL,'PENDING',0,1799064919.976,NULL,NULL,0,0,'',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "ecluse_messages" VALUES(16,'01a2e0a01fdf4dd92d2a31f984736cd8','jobs','dead-worker',0,NULL,'5c723eb8e6302fa628a252918ba6d95e',NULL,'PENDING',0,1799064920.034,NULL,NULL,0,0,'',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "ecluse_messages" VALUES(17,'01a2e0a0201227fc83a2155d1ac854dd','jobs','slot',0,NULL,'b58e9c658bb8012906c10fe82637abf1',NULL,'PENDING',0,1799064920.082,NULL,NULL,0,0,'',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "ecluse_messages" VALUES(18,'01a2e0a0204d2e8a6fda9292b6c3662f','jobs','dispatcher',0,NULL,'281ae8d182962cc6557d3dda41de32df',NULL,'PENDING',0,1799064920.142,NULL,NULL,0,0,'',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "ecluse_messages" VALUES(19,'01a2e0a020520e989b5b8b2948e8621e','flows','kept-signal',0,NULL,'c1346fe0cc16d1bdba125c9c9cc66ab3',NULL,'PENDING',0,1799064920.147,NULL,NULL,0,0,'',1.0,NULL,NULL,NULL,NULL);
INSERT INTO "ecluse_messages" VALUES(20,'01a2e0a020540338e697feb6fc5061e1','jobs','callers-transaction',0,NULL,'03c3aa6b5ddd1f49c7ef54d2b1a5a587',NULL,'PENDING',0,1799064920.151,NULL,NULL,0,0,'',NULL,NULL,NULL,NULL,NULL);
CREATE TABLE ecluse_named_workflows (
	id TEXT NOT NULL, 
	pipeline TEXT NOT NULL, 
	execution_id TEXT NOT NULL, 
	ended BOOLEAN NOT NULL, 
	CONSTRAINT ecluse_named_workflows_pkey PRIMARY KEY (id)
);
INSERT INTO "ecluse_named_workflows" VALUES('pipeline/flows/signal','flows','signal',0);
INSERT INTO "ecluse_named_workflows" VALUES('pipeline/flows/undo','flows','undo',0);
INSERT INTO "ecluse_named_workflows" VALUES('pipeline/jobs/approval','jobs','approval',0);
INSERT INTO "ecluse_named_workflows" VALUES('pipeline/narrow/stopped-stage','narrow','stopped-stage',0);
INSERT INTO "ecluse_named_workflows" VALUES('pipeline/jobs/woken','jobs','woken',0);
INSERT INTO "ecluse_named_workflows" VALUES('pipeline/jobs/branch','jobs','branch',0);
INSERT INTO "ecluse_named_workflows" VALUES('pipeline/jobs/retry','jobs','retry',0);
INSERT INTO "ecluse_named_workflows" VALUES('pipeline/jobs/dead-worker','jobs','dead-worker',0);
INSERT INTO "ecluse_named_workflows" VALUES('pipeline/jobs/slot','jobs','slot',0);
CREATE TABLE ecluse_pipelines (
	name TEXT NOT NULL, 
	running BOOLEAN NOT NULL, 
	definition TEXT NOT NULL, 
	room BIGINT DEFAULT '0' NOT NULL, 
	CONSTRAINT ecluse_pipelines_pkey PRIMARY KEY (name)
);
INSERT INTO "ecluse_pipelines" VALUES('jobs',1,'{"description":"","enabled":true,"stages":[{"name":"first","kind":"stage","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"concurrency_per_key":null,"rate_limit_per_key":null,"batch_size":null,"batch_wait":0.0,"transactional":false,"pool":"default","aliases":[],"enabled":true},"aliases":[],"within":null},{"name":"both","kind":"parallel","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"concurrency_per_key":null,"rate_limit_per_key":null,"batch_size":null,"batch_wait":0.0,"transactional":false,"pool":"default","aliases":[],"enabled":true},"aliases":[],"within":null},{"name":"sign-off","kind":"approval","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"concurrency_per_key":null,"rate_limit_per_key":null,"batch_size":null,"batch_wait":0.0,"transactional":false,"pool":"default","aliases":[],"enabled":true},"aliases":[],"within":null},{"name":"work","kind":"stage","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":12.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"concurrency_per_key":null,"rate_limit_per_key":null,"batch_size":null,"batch_wait":0.0,"transactional":false,"pool":"default","aliases":[],"enabled":true},"aliases":[],"within":null},{"name":"last","kind":"stage","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"concurrency_per_key":null,"rate_limit_per_key":null,"batch_size":null,"batch_wait":0.0,"transactional":false,"pool":"default","aliases":[],"enabled":true},"aliases":[],"within":null}],"plan":{"stages":[{"name":"first","kind":"stage","following":"both","each":null,"routes":{},"merge":null,"undo":null},{"name":"both","kind":"stage","following":"sign-off","each":null,"routes":{},"merge":null,"undo":null},{"name":"sign-off","kind":"approval","following":"work","each":null,"routes":{},"merge":null,"undo":null},{"name":"work","kind":"stage","following":"last","each":null,"routes":{},"merge":null,"undo":null},{"name":"last","kind":"stage","following":null,"each":null,"routes":{},"merge":null,"undo":null}]},"schedules":[],"timetables":{},"input":{"json_schema":{},"fields":[]},"has_on_failure":false}',9999);
INSERT INTO "ecluse_pipelines" VALUES('narrow',1,'{"description":"","enabled":true,"stages":[{"name":"first","kind":"stage","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"concurrency_per_key":null,"rate_limit_per_key":null,"batch_size":null,"batch_wait":0.0,"transactional":false,"pool":"default","aliases":[],"enabled":true},"aliases":[],"within":null},{"name":"last","kind":"stage","description":"","enabled":true,"options":{"concurrency":1,"queue_size":1,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"concurrency_per_key":null,"rate_limit_per_key":null,"batch_size":null,"batch_wait":0.0,"transactional":false,"pool":"default","aliases":[],"enabled":true},"aliases":[],"within":null}],"plan":{"stages":[{"name":"first","kind":"stage","following":"last","each":null,"routes":{},"merge":null,"undo":null},{"name":"last","kind":"stage","following":null,"each":null,"routes":{},"merge":null,"undo":null}]},"schedules":[],"timetables":{},"input":{"json_schema":{},"fields":[]},"has_on_failure":false}',9999);
INSERT INTO "ecluse_pipelines" VALUES('ticks',1,'{"description":"","enabled":true,"stages":[{"name":"first","kind":"stage","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"concurrency_per_key":null,"rate_limit_per_key":null,"batch_size":null,"batch_wait":0.0,"transactional":false,"pool":"default","aliases":[],"enabled":true},"aliases":[],"within":null}],"plan":{"stages":[{"name":"first","kind":"stage","following":null,"each":null,"routes":{},"merge":null,"undo":null}]},"schedules":["yearly"],"timetables":{"yearly":{"cron":"@yearly","time_zone":"UTC"}},"input":{"json_schema":{},"fields":[]},"has_on_failure":false}',10000);
INSERT INTO "ecluse_pipelines" VALUES('flows',1,'{"description":"","enabled":true,"stages":[{"name":"charge","kind":"stage","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"concurrency_per_key":null,"rate_limit_per_key":null,"batch_size":null,"batch_wait":0.0,"transactional":false,"pool":"default","aliases":[],"enabled":true},"aliases":[],"within":null},{"name":"charge:undo","kind":"undo","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"concurrency_per_key":null,"rate_limit_per_key":null,"batch_size":null,"batch_wait":0.0,"transactional":false,"pool":"default","aliases":[],"enabled":true},"aliases":[],"within":null},{"name":"items:split","kind":"map","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"concurrency_per_key":null,"rate_limit_per_key":null,"batch_size":null,"batch_wait":0.0,"transactional":false,"pool":"default","aliases":[],"enabled":true},"aliases":[],"within":null},{"name":"items.paid","kind":"wait","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"concurrency_per_key":null,"rate_limit_per_key":null,"batch_size":null,"batch_wait":0.0,"transactional":false,"pool":"default","aliases":[],"enabled":true},"aliases":[],"within":"items"},{"name":"items.pack","kind":"stage","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"concurrency_per_key":null,"rate_limit_per_key":null,"batch_size":null,"batch_wait":0.0,"transactional":false,"pool":"default","aliases":[],"enabled":true},"aliases":[],"within":"items"},{"name":"items:merge","kind":"join","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"concurrency_per_key":null,"rate_limit_per_key":null,"batch_size":null,"batch_wait":0.0,"transactional":false,"pool":"default","aliases":[],"enabled":true},"aliases":[],"within":null}],"plan":{"stages":[{"name":"charge","kind":"stage","following":"items:split","each":null,"routes":{},"merge":null,"undo":"charge:undo"},{"name":"charge:undo","kind":"undo","following":null,"each":null,"routes":{},"merge":null,"undo":null},{"name":"items:split","kind":"map","following":null,"each":"items.paid","routes":{},"merge":"items:merge","undo":null},{"name":"items.paid","kind":"wait","following":"items.pack","each":null,"routes":{},"merge":null,"undo":null},{"name":"items.pack","kind":"stage","following":"items:merge","each":null,"routes":{},"merge":null,"undo":null},{"name":"items:merge","kind":"join","following":null,"each":null,"routes":{},"merge":null,"undo":null}]},"schedules":[],"timetables":{},"input":{"json_schema":{},"fields":[]},"has_on_failure":false}',10000);
CREATE TABLE ecluse_plans (
	id TEXT NOT NULL, 
	stages TEXT NOT NULL, 
	CONSTRAINT ecluse_plans_pkey PRIMARY KEY (id)
);
INSERT INTO "ecluse_plans" VALUES('8182d41b099a','{"stages":[{"name":"first","following":"both"},{"name":"both","following":"sign-off"},{"name":"sign-off","kind":"approval","following":"work"},{"name":"work","following":"last"},{"name":"last"}]}');
INSERT INTO "ecluse_plans" VALUES('cfe5648b4846','{"stages":[{"name":"first","following":"last"},{"name":"last"}]}');
INSERT INTO "ecluse_plans" VALUES('be20ff808a57','{"stages":[{"name":"first"}]}');
INSERT INTO "ecluse_plans" VALUES('9bbcd32a514d','{"stages":[{"name":"charge","following":"items:split","undo":"charge:undo"},{"name":"charge:undo","kind":"undo"},{"name":"items:split","kind":"map","each":"items.paid","merge":"items:merge"},{"name":"items.paid","kind":"wait","following":"items.pack"},{"name":"items.pack","following":"items:merge"},{"name":"items:merge","kind":"join"}]}');
CREATE TABLE ecluse_queue (
	seq INTEGER NOT NULL, 
	pipeline TEXT NOT NULL, 
	ordering_key TEXT, 
	priority INTEGER DEFAULT '0' NOT NULL, 
	fairness_key TEXT DEFAULT '' NOT NULL, 
	stage TEXT DEFAULT '' NOT NULL, 
	attempts INTEGER DEFAULT '0' NOT NULL, 
	seconds DOUBLE DEFAULT '0' NOT NULL, 
	failed_steps INTEGER DEFAULT '0' NOT NULL, 
	state TEXT NOT NULL, 
	"plan" TEXT, 
	kind TEXT DEFAULT '' NOT NULL, 
	version INTEGER DEFAULT '0' NOT NULL, 
	worker TEXT, 
	workflow_id TEXT, 
	due_at DOUBLE, 
	size INTEGER NOT NULL, 
	deaths INTEGER DEFAULT '0' NOT NULL, 
	began BOOLEAN DEFAULT 0 NOT NULL, 
	error_type TEXT, 
	signal_key TEXT, 
	undoing TEXT, 
	CONSTRAINT ecluse_queue_pkey PRIMARY KEY (seq)
);
INSERT INTO "ecluse_queue" VALUES(2,'flows',NULL,5,'acme','items:split',1,7.61600003897911e-05,0,'joining','9bbcd32a514d','map',2,NULL,'pipeline/flows/signal',NULL,1023,0,0,NULL,NULL,NULL);
INSERT INTO "ecluse_queue" VALUES(3,'flows',NULL,5,'acme','items.paid',1,5.23199996678158640862e-05,0,'listening','9bbcd32a514d','wait',1,NULL,'pipeline/flows/signal~691a6605',NULL,1023,0,0,NULL,'signal',NULL);
INSERT INTO "ecluse_queue" VALUES(4,'flows',NULL,5,'acme','charge:undo',0,3.87509999200119636953e-04,0,'delayed','9bbcd32a514d','undo',5,NULL,'pipeline/flows/undo',1799064931.622,1023,0,0,NULL,NULL,'CANCELLED');
INSERT INTO "ecluse_queue" VALUES(7,'jobs',NULL,0,'','sign-off',1,3.49199999618576839566e-05,0,'awaiting','8182d41b099a','approval',3,NULL,'pipeline/jobs/approval',NULL,1023,0,0,NULL,NULL,NULL);
INSERT INTO "ecluse_queue" VALUES(8,'jobs','k',0,'','work',1,6.17099994997261092067e-05,0,'dead','8182d41b099a','stage',4,NULL,'pipeline/jobs/dead-letter',NULL,1023,0,0,'PermanentError',NULL,NULL);
INSERT INTO "ecluse_queue" VALUES(9,'jobs','k',0,'','',0,0.0,0,'blocked',NULL,'',0,NULL,NULL,NULL,27,0,0,NULL,NULL,NULL);
INSERT INTO "ecluse_queue" VALUES(10,'narrow',NULL,0,'','last',0,0.0,0,'ready','cfe5648b4846','stage',1,NULL,'pipeline/narrow/stopped-stage',NULL,1023,0,0,NULL,NULL,NULL);
INSERT INTO "ecluse_queue" VALUES(11,'narrow',NULL,0,'','',0,0.0,0,'ready',NULL,'',0,NULL,NULL,NULL,24,0,0,NULL,NULL,NULL);
INSERT INTO "ecluse_queue" VALUES(12,'jobs',NULL,0,'','last',0,0.0,0,'ready','8182d41b099a','stage',4,NULL,'pipeline/jobs/woken',NULL,1023,0,0,NULL,NULL,NULL);
INSERT INTO "ecluse_queue" VALUES(14,'jobs',NULL,0,'','both',0,1.40359999932115897536e-04,0,'delayed','8182d41b099a','stage',2,NULL,'pipeline/jobs/branch',1799064931.971,1023,0,0,NULL,NULL,NULL);
INSERT INTO "ecluse_queue" VALUES(15,'jobs',NULL,0,'','work',1,6.96200004313141107559e-05,0,'retrying','8182d41b099a','stage',4,NULL,'pipeline/jobs/retry',1799064932.023,1023,0,0,NULL,NULL,NULL);
INSERT INTO "ecluse_queue" VALUES(16,'jobs',NULL,0,'','work',0,0.0,0,'claimed','8182d41b099a','stage',4,'99a8884ba5b7','pipeline/jobs/dead-worker',NULL,1023,0,0,NULL,NULL,NULL);
INSERT INTO "ecluse_queue" VALUES(17,'jobs',NULL,0,'','work',0,0.0,0,'claimed','8182d41b099a','stage',4,'99a8884ba5b7','pipeline/jobs/slot',NULL,1023,0,0,NULL,NULL,NULL);
INSERT INTO "ecluse_queue" VALUES(18,'jobs',NULL,0,'','',0,0.0,0,'ready',NULL,'',0,NULL,NULL,NULL,30,0,0,NULL,NULL,NULL);
INSERT INTO "ecluse_queue" VALUES(19,'flows',NULL,0,'','',0,0.0,0,'delayed',NULL,'',0,NULL,NULL,1799064921.147,31,0,0,NULL,NULL,NULL);
INSERT INTO "ecluse_queue" VALUES(20,'jobs',NULL,0,'','',0,0.0,0,'ready',NULL,'',0,NULL,NULL,NULL,40,0,0,NULL,NULL,NULL);
CREATE TABLE ecluse_retired_workflows (
	id TEXT NOT NULL, 
	CONSTRAINT ecluse_retired_workflows_pkey PRIMARY KEY (id)
);
CREATE TABLE ecluse_secret_fields (
	pipeline TEXT NOT NULL, 
	name TEXT NOT NULL, 
	CONSTRAINT ecluse_secret_fields_pkey PRIMARY KEY (pipeline, name)
);
CREATE TABLE ecluse_sessions (
	hash TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	scopes TEXT NOT NULL, 
	key_hash TEXT, 
	tenant TEXT, 
	actor TEXT, 
	expires_at DOUBLE NOT NULL, 
	CONSTRAINT ecluse_sessions_pkey PRIMARY KEY (hash)
);
CREATE TABLE ecluse_sign_in_codes (
	tenant TEXT NOT NULL, 
	person TEXT NOT NULL, 
	slot INTEGER NOT NULL, 
	browser_hash TEXT NOT NULL, 
	code_hash TEXT, 
	tries INTEGER NOT NULL, 
	asked_at DOUBLE NOT NULL, 
	send_at DOUBLE, 
	CONSTRAINT ecluse_sign_in_codes_pkey PRIMARY KEY (tenant, person, slot)
);
CREATE TABLE ecluse_signals (
	pipeline TEXT NOT NULL, 
	"key" TEXT NOT NULL, 
	stage TEXT NOT NULL, 
	digest TEXT NOT NULL, 
	json TEXT NOT NULL, 
	sent_at DOUBLE NOT NULL, 
	used_at DOUBLE, 
	CONSTRAINT ecluse_signals_pkey PRIMARY KEY (pipeline, "key", stage, digest)
);
INSERT INTO "ecluse_signals" VALUES('flows','kept signal','items.paid','6d9695b0f6f0de8c737c15a199b16580','null',1799064919.638,NULL);
CREATE TABLE ecluse_stages (
	pipeline TEXT NOT NULL, 
	name TEXT NOT NULL, 
	paused BOOLEAN NOT NULL, 
	next_call_at DOUBLE NOT NULL, 
	mean_seconds DOUBLE, 
	recent_calls TEXT NOT NULL, 
	ready_from BIGINT NOT NULL, 
	paused_until DOUBLE NOT NULL, 
	gathering_since DOUBLE, 
	turn DOUBLE NOT NULL, 
	ready_in_lanes BIGINT NOT NULL, 
	waiting_in_lanes BIGINT NOT NULL, 
	ready BIGINT NOT NULL, 
	claimed BIGINT NOT NULL, 
	retrying BIGINT NOT NULL, 
	delayed BIGINT NOT NULL, 
	blocked BIGINT NOT NULL, 
	awaiting BIGINT NOT NULL, 
	sleeping BIGINT NOT NULL, 
	listening BIGINT NOT NULL, 
	splitting BIGINT NOT NULL, 
	joining BIGINT NOT NULL, 
	dead BIGINT NOT NULL, 
	CONSTRAINT ecluse_stages_pkey PRIMARY KEY (pipeline, name)
);
INSERT INTO "ecluse_stages" VALUES('ticks','',0,0.0,NULL,'{}',1,0.0,NULL,0.0,0,0,0,0,0,0,0,0,0,0,0,0,0);
INSERT INTO "ecluse_stages" VALUES('ticks','first',0,0.0,1.19629999971948564053e-04,'{"-52":1}',0,0.0,NULL,0.0,0,0,0,0,0,0,0,0,0,0,0,0,0);
INSERT INTO "ecluse_stages" VALUES('flows','',0,0.0,NULL,'{}',0,0.0,NULL,0.0,0,0,0,0,0,0,0,0,0,0,0,0,0);
INSERT INTO "ecluse_stages" VALUES('flows','charge',0,0.0,1.0525500056246528402e-04,'{"-53":1,"-52":1}',0,0.0,NULL,0.0,0,0,0,0,0,0,0,0,0,0,0,0,0);
INSERT INTO "ecluse_stages" VALUES('flows','items:split',0,0.0,8.46100001581362448633e-05,'{"-55":1,"-54":1}',0,0.0,NULL,0.0,0,0,0,0,0,0,0,0,0,0,0,1,0);
INSERT INTO "ecluse_stages" VALUES('flows','items.paid',0,0.0,5.76900001760805e-05,'{"-57":1,"-56":1}',0,0.0,NULL,0.0,0,0,0,0,0,0,0,0,0,1,0,0,0);
INSERT INTO "ecluse_stages" VALUES('flows','charge:undo',0,0.0,3.87509999200119636953e-04,'{"-45":1}',0,0.0,NULL,0.0,0,0,0,0,0,1,0,0,0,0,0,0,0);
INSERT INTO "ecluse_stages" VALUES('jobs','',0,0.0,NULL,'{}',17,0.0,NULL,0.0,0,0,0,0,0,0,1,0,0,0,0,0,0);
INSERT INTO "ecluse_stages" VALUES('jobs','first',0,0.0,7.95755558000463503144e-05,'{"-53":1,"-55":1,"-54":6,"-59":1}',0,0.0,NULL,0.0,0,0,0,0,0,0,0,0,0,0,0,0,0);
INSERT INTO "ecluse_stages" VALUES('jobs','both',0,0.0,1.46810000134994187446e-04,'{"-51":5,"-52":2,"-55":1,"-47":1}',0,0.0,NULL,0.0,0,0,0,0,0,1,0,0,0,0,0,0,0);
INSERT INTO "ecluse_stages" VALUES('jobs','sign-off',0,0.0,3.20737494803324807435e-05,'{"-59":5,"-58":1,"-66":1,"-60":1}',0,0.0,NULL,0.0,0,0,0,0,0,0,0,1,0,0,0,0,0);
INSERT INTO "ecluse_stages" VALUES('jobs','work',0,0.0,6.37739998637698644966e-05,'{"-54":1,"-56":1,"-55":2,"-60":1}',0,0.0,NULL,0.0,0,0,0,2,1,0,0,0,0,0,0,0,1);
INSERT INTO "ecluse_stages" VALUES('jobs','last',1,0.0,6.81399997120024636388e-05,'{"-55":1}',0,0.0,NULL,0.0,0,0,1,0,0,0,0,0,0,0,0,0,0);
INSERT INTO "ecluse_stages" VALUES('narrow','last',1,0.0,NULL,'{}',0,0.0,NULL,0.0,0,0,1,0,0,0,0,0,0,0,0,0,0);
INSERT INTO "ecluse_stages" VALUES('narrow','',0,0.0,NULL,'{}',11,0.0,NULL,0.0,0,0,1,0,0,0,0,0,0,0,0,0,0);
INSERT INTO "ecluse_stages" VALUES('narrow','first',0,0.0,8.17799991637002676725e-05,'{"-54":1}',0,0.0,NULL,0.0,0,0,0,0,0,0,0,0,0,0,0,0,0);
CREATE TABLE ecluse_values (
	seq BIGINT NOT NULL, 
	name TEXT NOT NULL, 
	json TEXT NOT NULL, 
	CONSTRAINT ecluse_values_pkey PRIMARY KEY (seq, name)
);
INSERT INTO "ecluse_values" VALUES(1,'payload','{"wait":"tick","ran":["before"]}');
INSERT INTO "ecluse_values" VALUES(1,'metadata','{"schedule":"yearly","scheduled_at":"2027-01-04T12:15:18Z"}');
INSERT INTO "ecluse_values" VALUES(2,'payload','{"wait":"signal","ran":["before"]}');
INSERT INTO "ecluse_values" VALUES(2,'undo charge','["charge",0,"{}","{}","{\"wait\":\"signal\",\"ran\":[]}","{\"wait\":\"signal\",\"ran\":[\"before\"]}"]');
INSERT INTO "ecluse_values" VALUES(3,'payload','{"wait":"signal","ran":["before"]}');
INSERT INTO "ecluse_values" VALUES(4,'payload','{"wait":"undo","ran":[]}');
INSERT INTO "ecluse_values" VALUES(4,'undo charge','{}');
INSERT INTO "ecluse_values" VALUES(5,'payload','{"wait":"undo","ran":["before"]}');
INSERT INTO "ecluse_values" VALUES(4,'cause','["items:split",1,null]');
INSERT INTO "ecluse_values" VALUES(4,'received','{"wait":"undo","ran":["before"]}');
INSERT INTO "ecluse_values" VALUES(4,'restart','["charge",0,"{}","{}","",""]');
INSERT INTO "ecluse_values" VALUES(6,'payload','{"wait":"finished","ran":["before","before","before","before","before"]}');
INSERT INTO "ecluse_values" VALUES(7,'payload','{"wait":"approval","ran":["before","before","before"]}');
INSERT INTO "ecluse_values" VALUES(8,'payload','{"wait":"dead letter","ran":["before","before","before"]}');
INSERT INTO "ecluse_values" VALUES(9,'payload','{"wait":"its key","ran":[]}');
INSERT INTO "ecluse_values" VALUES(10,'payload','{"wait":"stopped stage","ran":["before"]}');
INSERT INTO "ecluse_values" VALUES(11,'payload','{"wait":"room","ran":[]}');
INSERT INTO "ecluse_values" VALUES(12,'payload','{"wait":"woken","ran":["before","before","before","before"]}');
INSERT INTO "ecluse_values" VALUES(13,'payload','{"wait":"cancelled","ran":["before","before","before","before"]}');
INSERT INTO "ecluse_values" VALUES(14,'payload','{"wait":"branch","ran":["before"]}');
INSERT INTO "ecluse_values" VALUES(14,'branches','{"quick":["\"before\"",{},[]]}');
INSERT INTO "ecluse_values" VALUES(15,'payload','{"wait":"retry","ran":["before","before","before"]}');
INSERT INTO "ecluse_values" VALUES(16,'payload','{"wait":"dead worker","ran":["before","before","before"]}');
INSERT INTO "ecluse_values" VALUES(17,'payload','{"wait":"slot","ran":["before","before","before"]}');
INSERT INTO "ecluse_values" VALUES(18,'payload','{"wait":"dispatcher","ran":[]}');
INSERT INTO "ecluse_values" VALUES(19,'payload','{"wait":"kept signal","ran":[]}');
INSERT INTO "ecluse_values" VALUES(20,'payload','{"wait":"caller''s transaction","ran":[]}');
CREATE TABLE ecluse_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT ecluse_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "ecluse_version" VALUES('0005');
CREATE TABLE ecluse_workers (
	id TEXT NOT NULL, 
	serves TEXT NOT NULL, 
	expires_at DOUBLE NOT NULL, 
	CONSTRAINT ecluse_workers_pkey PRIMARY KEY (id)
);
INSERT INTO "ecluse_workers" VALUES('99a8884ba5b7','{"jobs":{"stages":["first","both","sign-off","work","last"],"plan":["first","both","sign-off","work","last"]},"narrow":{"stages":["first","last"],"plan":["first","last"]},"ticks":{"stages":["first"],"plan":["first"]},"flows":{"stages":["charge","charge:undo","items:split","items.paid","items.pack","items:merge"],"plan":["charge","charge:undo","items:split","items.paid","items.pack","items:merge"]}}',1799064922.705);
CREATE TABLE workflow_absences (
	tenant_id TEXT NOT NULL, 
	person TEXT NOT NULL, 
	id TEXT NOT NULL, 
	starts_at DATETIME NOT NULL, 
	ends_at DATETIME NOT NULL, 
	stand_in TEXT, 
	CONSTRAINT workflow_absences_pkey PRIMARY KEY (tenant_id, person, id)
);
CREATE TABLE workflow_calendars (
	tenant_id TEXT NOT NULL, 
	name TEXT NOT NULL, 
	calendar TEXT NOT NULL, 
	CONSTRAINT workflow_calendars_pkey PRIMARY KEY (tenant_id, name)
);
CREATE TABLE workflow_changes (
	tenant_id TEXT NOT NULL, 
	id BIGINT NOT NULL, 
	type TEXT NOT NULL, 
	at DOUBLE NOT NULL, 
	actor TEXT, 
	api_key TEXT, 
	target TEXT, 
	details TEXT NOT NULL, 
	CONSTRAINT workflow_changes_pkey PRIMARY KEY (tenant_id, id)
);
INSERT INTO "workflow_changes" VALUES('acme',1,'person.changed',1799064914.446,NULL,NULL,'ana','{"before":null,"after":{"name":"Ana","email":"ana@example.com","manager":"bob","department":"ops","roles":[],"active":true,"attributes":{},"language":null,"calendar":null}}');
INSERT INTO "workflow_changes" VALUES('acme',2,'person.changed',1799064914.446,NULL,NULL,'bob','{"before":null,"after":{"name":"Bob","email":"bob@example.com","manager":"cleo","department":"ops","roles":[],"active":true,"attributes":{},"language":null,"calendar":null}}');
INSERT INTO "workflow_changes" VALUES('acme',3,'person.changed',1799064914.446,NULL,NULL,'cleo','{"before":null,"after":{"name":null,"email":null,"manager":null,"department":null,"roles":[],"active":true,"attributes":{},"language":null,"calendar":null}}');
INSERT INTO "workflow_changes" VALUES('acme',4,'person.changed',1799064914.446,NULL,NULL,'dan','{"before":null,"after":{"name":null,"email":null,"manager":null,"department":null,"roles":[],"active":true,"attributes":{},"language":null,"calendar":null}}');
INSERT INTO "workflow_changes" VALUES('acme',5,'person.changed',1799064914.446,NULL,NULL,'eve','{"before":null,"after":{"name":null,"email":null,"manager":null,"department":null,"roles":[],"active":true,"attributes":{},"language":null,"calendar":null}}');
INSERT INTO "workflow_changes" VALUES('acme',6,'person.changed',1799064914.446,NULL,NULL,'hana','{"before":null,"after":{"name":null,"email":null,"manager":null,"department":null,"roles":["HR_MANAGER"],"active":true,"attributes":{},"language":null,"calendar":null}}');
INSERT INTO "workflow_changes" VALUES('acme',7,'person.changed',1799064914.446,NULL,NULL,'root','{"before":null,"after":{"name":null,"email":null,"manager":null,"department":null,"roles":["WORKFLOW_ADMIN"],"active":true,"attributes":{},"language":null,"calendar":null}}');
INSERT INTO "workflow_changes" VALUES('acme',8,'person.changed',1799064914.446,NULL,NULL,'b1','{"before":null,"after":{"name":null,"email":null,"manager":null,"department":null,"roles":["BOARD"],"active":true,"attributes":{},"language":null,"calendar":null}}');
INSERT INTO "workflow_changes" VALUES('acme',9,'person.changed',1799064914.446,NULL,NULL,'b2','{"before":null,"after":{"name":null,"email":null,"manager":null,"department":null,"roles":["BOARD"],"active":true,"attributes":{},"language":null,"calendar":null}}');
INSERT INTO "workflow_changes" VALUES('acme',10,'person.changed',1799064914.446,NULL,NULL,'b3','{"before":null,"after":{"name":null,"email":null,"manager":null,"department":null,"roles":["BOARD"],"active":true,"attributes":{},"language":null,"calendar":null}}');
INSERT INTO "workflow_changes" VALUES('acme',11,'person.changed',1799064914.446,NULL,NULL,'lea','{"before":null,"after":{"name":null,"email":null,"manager":null,"department":null,"roles":["LEGAL"],"active":true,"attributes":{},"language":null,"calendar":null}}');
INSERT INTO "workflow_changes" VALUES('acme',12,'circuit.published',1799064914.452,NULL,NULL,'manager','{"before":null,"after":{"version":1}}');
INSERT INTO "workflow_changes" VALUES('acme',13,'circuit.published',1799064914.456,NULL,NULL,'board','{"before":null,"after":{"version":1}}');
INSERT INTO "workflow_changes" VALUES('acme',14,'circuit.published',1799064914.458,NULL,NULL,'two','{"before":null,"after":{"version":1}}');
INSERT INTO "workflow_changes" VALUES('acme',15,'circuit.published',1799064914.461,NULL,NULL,'deadline','{"before":null,"after":{"version":1}}');
INSERT INTO "workflow_changes" VALUES('acme',16,'circuit.published',1799064914.463,NULL,NULL,'reminder','{"before":null,"after":{"version":1}}');
INSERT INTO "workflow_changes" VALUES('acme',17,'circuit.published',1799064914.465,NULL,NULL,'legal','{"before":null,"after":{"version":1}}');
INSERT INTO "workflow_changes" VALUES('acme',18,'person.changed',1799064919.168,NULL,NULL,'lea','{"before":{"active":true},"after":{"active":false}}');
CREATE TABLE workflow_definitions (
	id TEXT NOT NULL, 
	tenant_id TEXT, 
	"key" TEXT NOT NULL, 
	version INTEGER NOT NULL, 
	entity_type TEXT NOT NULL, 
	name TEXT, 
	distinct_approvers BOOLEAN NOT NULL, 
	is_active BOOLEAN NOT NULL, 
	published_at DATETIME NOT NULL, 
	retired_at DATETIME, subject_can_read BOOLEAN DEFAULT 0 NOT NULL, 
	CONSTRAINT workflow_definitions_pkey PRIMARY KEY (id)
);
INSERT INTO "workflow_definitions" VALUES('01a2e0a0-0a11-7c46-917a-f4ee97bf1c3f','acme','manager',1,'E',NULL,0,1,'2027-01-04 12:15:14.451000',NULL,0);
INSERT INTO "workflow_definitions" VALUES('01a2e0a0-0a17-7982-a30b-6d1a6e6caa79','acme','board',1,'E',NULL,0,1,'2027-01-04 12:15:14.456000',NULL,0);
INSERT INTO "workflow_definitions" VALUES('01a2e0a0-0a19-7e68-9ac0-fb2d7fafb36e','acme','two',1,'E',NULL,0,1,'2027-01-04 12:15:14.458000',NULL,0);
INSERT INTO "workflow_definitions" VALUES('01a2e0a0-0a1c-755c-9bd4-2b2730fdcf77','acme','deadline',1,'E',NULL,0,1,'2027-01-04 12:15:14.460000',NULL,0);
INSERT INTO "workflow_definitions" VALUES('01a2e0a0-0a1e-772c-927c-ef5b1cccb85e','acme','reminder',1,'E',NULL,0,1,'2027-01-04 12:15:14.462000',NULL,0);
INSERT INTO "workflow_definitions" VALUES('01a2e0a0-0a20-7710-a2e1-78e15c2245c1','acme','legal',1,'E',NULL,0,1,'2027-01-04 12:15:14.464000',NULL,0);
CREATE TABLE workflow_departments (
	tenant_id TEXT NOT NULL, 
	id TEXT NOT NULL, 
	profile TEXT NOT NULL, 
	CONSTRAINT workflow_departments_pkey PRIMARY KEY (tenant_id, id)
);
CREATE TABLE workflow_digests (
	tenant_id TEXT NOT NULL, 
	person TEXT NOT NULL, 
	due_at DATETIME NOT NULL, 
	try_at DATETIME NOT NULL, 
	CONSTRAINT workflow_digests_pkey PRIMARY KEY (tenant_id, person)
);
CREATE TABLE workflow_directories (
	tenant_id TEXT NOT NULL, 
	revision TEXT NOT NULL, 
	calendar TEXT, 
	review_at DOUBLE, erasing BOOLEAN DEFAULT 0 NOT NULL, 
	CONSTRAINT workflow_directories_pkey PRIMARY KEY (tenant_id)
);
INSERT INTO "workflow_directories" VALUES('acme','01a2e0a0-1c7d-7d39-8351-b00c64bbb9c0',NULL,NULL,0);
CREATE TABLE workflow_endings (
	approval_id TEXT NOT NULL, 
	CONSTRAINT workflow_endings_pkey PRIMARY KEY (approval_id)
);
CREATE TABLE workflow_erased_people (
	tenant_id TEXT NOT NULL, 
	id TEXT NOT NULL, 
	CONSTRAINT workflow_erased_people_pkey PRIMARY KEY (tenant_id, id)
);
CREATE TABLE workflow_events (
	tenant_id TEXT NOT NULL, 
	id BIGINT NOT NULL, 
	approval_id TEXT NOT NULL, 
	type TEXT NOT NULL, 
	at DATETIME NOT NULL, 
	actor TEXT, 
	comment TEXT, 
	details TEXT NOT NULL, 
	CONSTRAINT workflow_events_pkey PRIMARY KEY (tenant_id, id)
);
INSERT INTO "workflow_events" VALUES('acme',1,'01a2e0a0-10f5-7d17-9ca2-34ce2df3c623','approval.started','2027-01-04 12:15:16.213000','ana',NULL,'{"entity_type":"E","entity_id":"own directory","status":"PENDING","approved_by":[]}');
INSERT INTO "workflow_events" VALUES('acme',2,'01a2e0a0-10f5-7d17-9ca2-34ce2df3c623','step.assigned','2027-01-04 12:15:16.329000',NULL,NULL,'{"entity_type":"E","entity_id":"own directory","status":"IN_PROGRESS","step":1,"assignees":["bob"],"approved_by":[]}');
INSERT INTO "workflow_events" VALUES('acme',3,'01a2e0a0-10f5-7d17-9ca2-34ce2df3c623','step.approved','2027-01-04 12:15:16.377000','bob',NULL,'{"entity_type":"E","entity_id":"own directory","status":"IN_PROGRESS","step":1,"approved_by":["bob"],"authority":[{"person":"bob","basis":"approver","approver_type":"DIRECT_MANAGER"}],"waited":0.048,"action_id":"01a2e0a0-1199-7e01-ba58-deb58df1b125"}');
INSERT INTO "workflow_events" VALUES('acme',4,'01a2e0a0-10f5-7d17-9ca2-34ce2df3c623','step.assigned','2027-01-04 12:15:16.416000',NULL,NULL,'{"entity_type":"E","entity_id":"own directory","status":"IN_PROGRESS","step":2,"assignees":["hana"],"approved_by":["bob"]}');
INSERT INTO "workflow_events" VALUES('acme',5,'01a2e0a0-1922-7bb9-a368-ca69ca9822e6','approval.started','2027-01-04 12:15:18.306000','ana',NULL,'{"entity_type":"E","entity_id":"closed","status":"PENDING","approved_by":[]}');
INSERT INTO "workflow_events" VALUES('acme',6,'01a2e0a0-1922-7bb9-a368-ca69ca9822e6','step.assigned','2027-01-04 12:15:18.351000',NULL,NULL,'{"entity_type":"E","entity_id":"closed","status":"IN_PROGRESS","step":1,"assignees":["bob"],"approved_by":[]}');
INSERT INTO "workflow_events" VALUES('acme',7,'01a2e0a0-1922-7bb9-a368-ca69ca9822e6','step.rejected','2027-01-04 12:15:18.384000','bob',NULL,'{"entity_type":"E","entity_id":"closed","status":"IN_PROGRESS","step":1,"approved_by":[],"authority":[{"person":"bob","basis":"approver","approver_type":"DIRECT_MANAGER"}],"waited":0.033,"action_id":"01a2e0a0-1970-7ccb-be0c-b99ed2a4f7cb"}');
INSERT INTO "workflow_events" VALUES('acme',8,'01a2e0a0-1922-7bb9-a368-ca69ca9822e6','approval.closed','2027-01-04 12:15:18.439000','bob',NULL,'{"entity_type":"E","entity_id":"closed","status":"REJECTED","step":1,"approved_by":[],"reason_code":"step_rejected","reason_values":{"actor":"bob","step":{"code":"step","values":{"number":1,"name":"Direct_Manager"}}}}');
INSERT INTO "workflow_events" VALUES('acme',9,'01a2e0a0-19b6-75e1-aea0-d39417f7ce32','approval.started','2027-01-04 12:15:18.454000','ana',NULL,'{"entity_type":"E","entity_id":"person","status":"PENDING","approved_by":[]}');
INSERT INTO "workflow_events" VALUES('acme',10,'01a2e0a0-19b6-75e1-aea0-d39417f7ce32','step.assigned','2027-01-04 12:15:18.498000',NULL,NULL,'{"entity_type":"E","entity_id":"person","status":"IN_PROGRESS","step":1,"assignees":["bob"],"approved_by":[]}');
INSERT INTO "workflow_events" VALUES('acme',11,'01a2e0a0-19ee-74fb-893f-08c5a6b6ceab','approval.started','2027-01-04 12:15:18.510000','ana',NULL,'{"entity_type":"E","entity_id":"reminder","status":"PENDING","approved_by":[]}');
INSERT INTO "workflow_events" VALUES('acme',12,'01a2e0a0-19ee-74fb-893f-08c5a6b6ceab','step.assigned','2027-01-04 12:15:18.538000',NULL,NULL,'{"entity_type":"E","entity_id":"reminder","status":"IN_PROGRESS","step":1,"assignees":["bob"],"approved_by":[]}');
INSERT INTO "workflow_events" VALUES('acme',13,'01a2e0a0-1a1e-7084-8ced-8f11dd997f85','approval.started','2027-01-04 12:15:18.557000','ana',NULL,'{"entity_type":"E","entity_id":"quorum","status":"PENDING","approved_by":[]}');
INSERT INTO "workflow_events" VALUES('acme',14,'01a2e0a0-1a1e-7084-8ced-8f11dd997f85','step.assigned','2027-01-04 12:15:18.601000',NULL,NULL,'{"entity_type":"E","entity_id":"quorum","status":"IN_PROGRESS","step":1,"assignees":["b1","b2","b3"],"approved_by":[]}');
INSERT INTO "workflow_events" VALUES('acme',15,'01a2e0a0-1a1e-7084-8ced-8f11dd997f85','step.voted','2027-01-04 12:15:18.628000','b1',NULL,'{"entity_type":"E","entity_id":"quorum","status":"IN_PROGRESS","step":1,"approved_by":[],"authority":[{"person":"b1","basis":"approver","approver_type":"ROLE","role":"BOARD"}],"waited":0.027,"action_id":"01a2e0a0-1a64-752c-b1d4-50abea816d5b"}');
INSERT INTO "workflow_events" VALUES('acme',16,'01a2e0a0-1a77-7f2b-bcf3-0bf98023a6fe','approval.started','2027-01-04 12:15:18.647000','ana',NULL,'{"entity_type":"E","entity_id":"delegate","status":"PENDING","approved_by":[]}');
INSERT INTO "workflow_events" VALUES('acme',17,'01a2e0a0-1a77-7f2b-bcf3-0bf98023a6fe','step.assigned','2027-01-04 12:15:18.714000',NULL,NULL,'{"entity_type":"E","entity_id":"delegate","status":"IN_PROGRESS","step":1,"assignees":["bob"],"approved_by":[]}');
INSERT INTO "workflow_events" VALUES('acme',18,'01a2e0a0-1a77-7f2b-bcf3-0bf98023a6fe','step.delegated','2027-01-04 12:15:18.719000','bob',NULL,'{"entity_type":"E","entity_id":"delegate","status":"IN_PROGRESS","step":1,"to":"eve","approved_by":[],"action_id":"01a2e0a0-1abf-7980-a1eb-77fc2c9e7e40"}');
INSERT INTO "workflow_events" VALUES('acme',19,'01a2e0a0-1a77-7f2b-bcf3-0bf98023a6fe','step.assigned','2027-01-04 12:15:18.744000',NULL,NULL,'{"entity_type":"E","entity_id":"delegate","status":"IN_PROGRESS","step":1,"assignees":["eve"],"approved_by":[]}');
INSERT INTO "workflow_events" VALUES('acme',20,'01a2e0a0-1aea-7902-a148-eac33002d66a','approval.started','2027-01-04 12:15:18.762000','ana',NULL,'{"entity_type":"E","entity_id":"signalled","status":"PENDING","approved_by":[]}');
INSERT INTO "workflow_events" VALUES('acme',21,'01a2e0a0-1aea-7902-a148-eac33002d66a','step.assigned','2027-01-04 12:15:18.935000',NULL,NULL,'{"entity_type":"E","entity_id":"signalled","status":"IN_PROGRESS","step":1,"assignees":["bob"],"approved_by":[]}');
INSERT INTO "workflow_events" VALUES('acme',22,'01a2e0a0-1aea-7902-a148-eac33002d66a','step.approved','2027-01-04 12:15:19.028000','bob',NULL,'{"entity_type":"E","entity_id":"signalled","status":"IN_PROGRESS","step":1,"approved_by":["bob"],"authority":[{"person":"bob","basis":"approver","approver_type":"DIRECT_MANAGER"}],"waited":0.093,"action_id":"2ff3cdc8-7d0b-4e19-8bb1-095950ba6a74"}');
INSERT INTO "workflow_events" VALUES('acme',23,'01a2e0a0-1aea-7902-a148-eac33002d66a','step.assigned','2027-01-04 12:15:19.028000',NULL,NULL,'{"entity_type":"E","entity_id":"signalled","status":"IN_PROGRESS","step":2,"assignees":["hana"],"approved_by":["bob"]}');
INSERT INTO "workflow_events" VALUES('acme',24,'01a2e0a0-1c06-7c3f-9a6b-5e720bdda249','approval.started','2027-01-04 12:15:19.046000','ana',NULL,'{"entity_type":"E","entity_id":"nobody eligible","status":"PENDING","approved_by":[]}');
INSERT INTO "workflow_events" VALUES('acme',25,'01a2e0a0-1c06-7c3f-9a6b-5e720bdda249','step.assigned','2027-01-04 12:15:19.155000',NULL,NULL,'{"entity_type":"E","entity_id":"nobody eligible","status":"IN_PROGRESS","step":1,"assignees":["lea"],"approved_by":[]}');
INSERT INTO "workflow_events" VALUES('acme',26,'01a2e0a0-1c06-7c3f-9a6b-5e720bdda249','step.unassigned','2027-01-04 12:15:19.368000',NULL,NULL,'{"entity_type":"E","entity_id":"nobody eligible","status":"IN_PROGRESS","step":1,"approved_by":[],"reason_code":"nobody_eligible","reason_values":{"tried":[{"code":"tried","values":{"approver":{"code":"role","values":{"role":"LEGAL"}},"people":[{"code":"person","values":{"person":"lea","fact":{"code":"is_inactive","values":{}}}}]}}]}}');
INSERT INTO "workflow_events" VALUES('acme',27,'01a2e0a0-1eab-74c8-91b5-6364a3e13e4e','approval.started','2027-01-04 12:15:19.723000','ana',NULL,'{"entity_type":"E","entity_id":"01a2e0a01e8878d5ed987c0605f22759","status":"PENDING","approved_by":[]}');
INSERT INTO "workflow_events" VALUES('acme',28,'01a2e0a0-1eab-74c8-91b5-6364a3e13e4e','step.assigned','2027-01-04 12:15:19.764000',NULL,NULL,'{"entity_type":"E","entity_id":"01a2e0a01e8878d5ed987c0605f22759","status":"IN_PROGRESS","step":1,"assignees":["bob"],"approved_by":[]}');
INSERT INTO "workflow_events" VALUES('acme',29,'01a2e0a0-1f75-7b44-9ea0-3642b1feafb3','approval.started','2027-01-04 12:15:19.925000','ana',NULL,'{"entity_type":"E","entity_id":"deadline","status":"PENDING","approved_by":[]}');
INSERT INTO "workflow_events" VALUES('acme',30,'01a2e0a0-1f75-7b44-9ea0-3642b1feafb3','step.assigned','2027-01-04 12:15:19.943000',NULL,NULL,'{"entity_type":"E","entity_id":"deadline","status":"IN_PROGRESS","step":1,"assignees":["bob"],"approved_by":[]}');
CREATE TABLE workflow_instances (
	id TEXT NOT NULL, 
	tenant_id TEXT NOT NULL, 
	definition_id TEXT NOT NULL, 
	entity_type TEXT NOT NULL, 
	entity_id TEXT NOT NULL, 
	initiator TEXT NOT NULL, 
	subject TEXT NOT NULL, 
	title TEXT, 
	data TEXT NOT NULL, 
	status TEXT NOT NULL, 
	current_step INTEGER, 
	due_at DATETIME, 
	stuck BOOLEAN NOT NULL, 
	unassigned BOOLEAN NOT NULL, 
	created_at DATETIME NOT NULL, 
	closed_at DATETIME, 
	event_count BIGINT NOT NULL, 
	actions TEXT, 
	wake_at DOUBLE, 
	checked_at DOUBLE NOT NULL, redacted_at DATETIME, redacted_digest TEXT, revision INTEGER DEFAULT '1' NOT NULL, revisions TEXT, links TEXT, replaces TEXT, revoked_at DATETIME, 
	CONSTRAINT workflow_instances_pkey PRIMARY KEY (id)
);
INSERT INTO "workflow_instances" VALUES('01a2e0a0-10f5-7d17-9ca2-34ce2df3c623','acme','01a2e0a0-0a19-7e68-9ac0-fb2d7fafb36e','E','own directory','ana','ana',NULL,'{}','IN_PROGRESS',2,NULL,0,0,'2027-01-04 12:15:16.213000',NULL,4,NULL,NULL,1799064916.213,NULL,NULL,1,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_instances" VALUES('01a2e0a0-1922-7bb9-a368-ca69ca9822e6','acme','01a2e0a0-0a11-7c46-917a-f4ee97bf1c3f','E','closed','ana','ana',NULL,'{}','REJECTED',NULL,NULL,0,0,'2027-01-04 12:15:18.306000','2027-01-04 12:15:18.439000',4,NULL,NULL,1799064918.306,NULL,NULL,1,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_instances" VALUES('01a2e0a0-19b6-75e1-aea0-d39417f7ce32','acme','01a2e0a0-0a11-7c46-917a-f4ee97bf1c3f','E','person','ana','ana',NULL,'{}','IN_PROGRESS',1,NULL,0,0,'2027-01-04 12:15:18.454000',NULL,2,NULL,NULL,1799064918.454,NULL,NULL,1,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_instances" VALUES('01a2e0a0-19ee-74fb-893f-08c5a6b6ceab','acme','01a2e0a0-0a1e-772c-927c-ef5b1cccb85e','E','reminder','ana','ana',NULL,'{}','IN_PROGRESS',1,NULL,0,0,'2027-01-04 12:15:18.510000',NULL,2,NULL,NULL,1799064918.51,NULL,NULL,1,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_instances" VALUES('01a2e0a0-1a1e-7084-8ced-8f11dd997f85','acme','01a2e0a0-0a17-7982-a30b-6d1a6e6caa79','E','quorum','ana','ana',NULL,'{}','IN_PROGRESS',1,NULL,0,0,'2027-01-04 12:15:18.557000',NULL,3,NULL,NULL,1799064918.557,NULL,NULL,1,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_instances" VALUES('01a2e0a0-1a77-7f2b-bcf3-0bf98023a6fe','acme','01a2e0a0-0a11-7c46-917a-f4ee97bf1c3f','E','delegate','ana','ana',NULL,'{}','IN_PROGRESS',1,NULL,0,0,'2027-01-04 12:15:18.647000',NULL,4,NULL,NULL,1799064918.647,NULL,NULL,1,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_instances" VALUES('01a2e0a0-1aea-7902-a148-eac33002d66a','acme','01a2e0a0-0a19-7e68-9ac0-fb2d7fafb36e','E','signalled','ana','ana',NULL,'{}','IN_PROGRESS',2,NULL,0,0,'2027-01-04 12:15:18.762000',NULL,4,NULL,NULL,1799064918.762,NULL,NULL,1,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_instances" VALUES('01a2e0a0-1c06-7c3f-9a6b-5e720bdda249','acme','01a2e0a0-0a20-7710-a2e1-78e15c2245c1','E','nobody eligible','ana','ana',NULL,'{}','IN_PROGRESS',1,NULL,1,1,'2027-01-04 12:15:19.046000',NULL,3,NULL,NULL,1799064919.046,NULL,NULL,1,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_instances" VALUES('01a2e0a0-1eab-74c8-91b5-6364a3e13e4e','acme','01a2e0a0-0a11-7c46-917a-f4ee97bf1c3f','E','01a2e0a01e8878d5ed987c0605f22759','ana','ana',NULL,'{}','IN_PROGRESS',1,NULL,0,0,'2027-01-04 12:15:19.723000',NULL,2,NULL,NULL,1799064919.723,NULL,NULL,1,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_instances" VALUES('01a2e0a0-1f75-7b44-9ea0-3642b1feafb3','acme','01a2e0a0-0a1c-755c-9bd4-2b2730fdcf77','E','deadline','ana','ana',NULL,'{}','IN_PROGRESS',1,'2027-01-04 12:15:31.943000',0,0,'2027-01-04 12:15:19.925000',NULL,2,NULL,NULL,1799064919.925,NULL,NULL,1,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_instances" VALUES('01a2e0a0-205b-7a0f-b799-503d36321cc0','acme','01a2e0a0-0a11-7c46-917a-f4ee97bf1c3f','E','stored decision','ana','ana',NULL,'{}','PENDING',1,NULL,0,0,'2027-01-04 12:15:20.155000',NULL,0,'[{"id":"01a2e0a0-205d-78ca-8a72-809d93ae7681","at":"2027-01-04T12:15:20.157000Z","verb":"approve","actor":"bob","step":1,"comment":null,"to":null,"from_":null,"review":null,"revision":1,"data":null,"by_machine":false,"facts":{"people":{"ana":{"name":null,"email":null,"manager":"bob","department":"ops","roles":[],"active":true,"attributes":{},"language":null,"calendar":null,"id":"ana"},"bob":{"name":null,"email":null,"manager":"cleo","department":"ops","roles":[],"active":true,"attributes":{},"language":null,"calendar":null,"id":"bob"}},"departments":{},"holders":{},"absences":{}}}]',1799064922.157,1799064920.155,NULL,NULL,1,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_instances" VALUES('01a2e0a0-2066-74aa-88c8-b20bed6e91e4','acme','01a2e0a0-0a11-7c46-917a-f4ee97bf1c3f','E','unstarted','ana','ana',NULL,'{}','PENDING',1,NULL,0,0,'2027-01-04 12:15:20.166000',NULL,0,NULL,1799064920.166,1799064920.166,NULL,NULL,1,NULL,NULL,NULL,NULL);
CREATE TABLE workflow_participants (
	tenant_id TEXT NOT NULL, 
	person TEXT NOT NULL, 
	instance_id TEXT NOT NULL, 
	step INTEGER, 
	urgency BIGINT, 
	CONSTRAINT workflow_participants_pkey PRIMARY KEY (tenant_id, person, instance_id)
);
INSERT INTO "workflow_participants" VALUES('acme','ana','01a2e0a0-10f5-7d17-9ca2-34ce2df3c623',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','bob','01a2e0a0-10f5-7d17-9ca2-34ce2df3c623',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','hana','01a2e0a0-10f5-7d17-9ca2-34ce2df3c623',2,101799064916416000);
INSERT INTO "workflow_participants" VALUES('acme','ana','01a2e0a0-1922-7bb9-a368-ca69ca9822e6',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','bob','01a2e0a0-1922-7bb9-a368-ca69ca9822e6',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','ana','01a2e0a0-19b6-75e1-aea0-d39417f7ce32',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','bob','01a2e0a0-19b6-75e1-aea0-d39417f7ce32',1,101799064918498000);
INSERT INTO "workflow_participants" VALUES('acme','ana','01a2e0a0-19ee-74fb-893f-08c5a6b6ceab',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','bob','01a2e0a0-19ee-74fb-893f-08c5a6b6ceab',1,101799064918538000);
INSERT INTO "workflow_participants" VALUES('acme','ana','01a2e0a0-1a1e-7084-8ced-8f11dd997f85',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','b1','01a2e0a0-1a1e-7084-8ced-8f11dd997f85',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','b2','01a2e0a0-1a1e-7084-8ced-8f11dd997f85',1,101799064918601000);
INSERT INTO "workflow_participants" VALUES('acme','b3','01a2e0a0-1a1e-7084-8ced-8f11dd997f85',1,101799064918601000);
INSERT INTO "workflow_participants" VALUES('acme','ana','01a2e0a0-1a77-7f2b-bcf3-0bf98023a6fe',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','bob','01a2e0a0-1a77-7f2b-bcf3-0bf98023a6fe',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','eve','01a2e0a0-1a77-7f2b-bcf3-0bf98023a6fe',1,101799064918714000);
INSERT INTO "workflow_participants" VALUES('acme','ana','01a2e0a0-1aea-7902-a148-eac33002d66a',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','bob','01a2e0a0-1aea-7902-a148-eac33002d66a',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','hana','01a2e0a0-1aea-7902-a148-eac33002d66a',2,101799064919028000);
INSERT INTO "workflow_participants" VALUES('acme','ana','01a2e0a0-1c06-7c3f-9a6b-5e720bdda249',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','lea','01a2e0a0-1c06-7c3f-9a6b-5e720bdda249',1,NULL);
INSERT INTO "workflow_participants" VALUES('acme','ana','01a2e0a0-1eab-74c8-91b5-6364a3e13e4e',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','bob','01a2e0a0-1eab-74c8-91b5-6364a3e13e4e',1,101799064919764000);
INSERT INTO "workflow_participants" VALUES('acme','ana','01a2e0a0-1f75-7b44-9ea0-3642b1feafb3',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','bob','01a2e0a0-1f75-7b44-9ea0-3642b1feafb3',1,1799064931943000);
INSERT INTO "workflow_participants" VALUES('acme','ana','01a2e0a0-205b-7a0f-b799-503d36321cc0',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','ana','01a2e0a0-2066-74aa-88c8-b20bed6e91e4',NULL,NULL);
CREATE TABLE workflow_people (
	tenant_id TEXT NOT NULL, 
	id TEXT NOT NULL, 
	profile TEXT NOT NULL, 
	CONSTRAINT workflow_people_pkey PRIMARY KEY (tenant_id, id)
);
INSERT INTO "workflow_people" VALUES('acme','ana','{"name":"Ana","email":"ana@example.com","manager":"bob","department":"ops","roles":[],"active":true,"attributes":{},"language":null,"calendar":null,"id":"ana"}');
INSERT INTO "workflow_people" VALUES('acme','bob','{"name":"Bob","email":"bob@example.com","manager":"cleo","department":"ops","roles":[],"active":true,"attributes":{},"language":null,"calendar":null,"id":"bob"}');
INSERT INTO "workflow_people" VALUES('acme','cleo','{"name":null,"email":null,"manager":null,"department":null,"roles":[],"active":true,"attributes":{},"language":null,"calendar":null,"id":"cleo"}');
INSERT INTO "workflow_people" VALUES('acme','dan','{"name":null,"email":null,"manager":null,"department":null,"roles":[],"active":true,"attributes":{},"language":null,"calendar":null,"id":"dan"}');
INSERT INTO "workflow_people" VALUES('acme','eve','{"name":null,"email":null,"manager":null,"department":null,"roles":[],"active":true,"attributes":{},"language":null,"calendar":null,"id":"eve"}');
INSERT INTO "workflow_people" VALUES('acme','hana','{"name":null,"email":null,"manager":null,"department":null,"roles":["HR_MANAGER"],"active":true,"attributes":{},"language":null,"calendar":null,"id":"hana"}');
INSERT INTO "workflow_people" VALUES('acme','root','{"name":null,"email":null,"manager":null,"department":null,"roles":["WORKFLOW_ADMIN"],"active":true,"attributes":{},"language":null,"calendar":null,"id":"root"}');
INSERT INTO "workflow_people" VALUES('acme','b1','{"name":null,"email":null,"manager":null,"department":null,"roles":["BOARD"],"active":true,"attributes":{},"language":null,"calendar":null,"id":"b1"}');
INSERT INTO "workflow_people" VALUES('acme','b2','{"name":null,"email":null,"manager":null,"department":null,"roles":["BOARD"],"active":true,"attributes":{},"language":null,"calendar":null,"id":"b2"}');
INSERT INTO "workflow_people" VALUES('acme','b3','{"name":null,"email":null,"manager":null,"department":null,"roles":["BOARD"],"active":true,"attributes":{},"language":null,"calendar":null,"id":"b3"}');
INSERT INTO "workflow_people" VALUES('acme','lea','{"name":null,"email":null,"manager":null,"department":null,"roles":["LEGAL"],"active":false,"attributes":{},"language":null,"calendar":null,"id":"lea"}');
CREATE TABLE workflow_roles (
	tenant_id TEXT NOT NULL, 
	person TEXT NOT NULL, 
	role TEXT NOT NULL, 
	CONSTRAINT workflow_roles_pkey PRIMARY KEY (tenant_id, person, role)
);
INSERT INTO "workflow_roles" VALUES('acme','hana','HR_MANAGER');
INSERT INTO "workflow_roles" VALUES('acme','root','WORKFLOW_ADMIN');
INSERT INTO "workflow_roles" VALUES('acme','b1','BOARD');
INSERT INTO "workflow_roles" VALUES('acme','b2','BOARD');
INSERT INTO "workflow_roles" VALUES('acme','b3','BOARD');
INSERT INTO "workflow_roles" VALUES('acme','lea','LEGAL');
CREATE TABLE workflow_step_definitions (
	definition_id TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	approver_type TEXT NOT NULL, 
	is_optional BOOLEAN NOT NULL, 
	on_rejection TEXT NOT NULL, 
	options TEXT NOT NULL, 
	CONSTRAINT workflow_step_definitions_pkey PRIMARY KEY (definition_id, number), 
	CONSTRAINT workflow_step_definitions_fkey FOREIGN KEY(definition_id) REFERENCES workflow_definitions (id)
);
INSERT INTO "workflow_step_definitions" VALUES('01a2e0a0-0a11-7c46-917a-f4ee97bf1c3f',1,'Direct_Manager','DIRECT_MANAGER',0,'STOP','{}');
INSERT INTO "workflow_step_definitions" VALUES('01a2e0a0-0a17-7982-a30b-6d1a6e6caa79',1,'Role','ROLE',0,'STOP','{"role":"BOARD","quorum":2}');
INSERT INTO "workflow_step_definitions" VALUES('01a2e0a0-0a19-7e68-9ac0-fb2d7fafb36e',1,'Direct_Manager','DIRECT_MANAGER',0,'STOP','{}');
INSERT INTO "workflow_step_definitions" VALUES('01a2e0a0-0a19-7e68-9ac0-fb2d7fafb36e',2,'Hr_Manager','HR_MANAGER',0,'STOP','{}');
INSERT INTO "workflow_step_definitions" VALUES('01a2e0a0-0a1c-755c-9bd4-2b2730fdcf77',1,'Direct_Manager','DIRECT_MANAGER',0,'STOP','{"due_in":"PT12S"}');
INSERT INTO "workflow_step_definitions" VALUES('01a2e0a0-0a1e-772c-927c-ef5b1cccb85e',1,'Direct_Manager','DIRECT_MANAGER',0,'STOP','{"remind_every":"P30D"}');
INSERT INTO "workflow_step_definitions" VALUES('01a2e0a0-0a20-7710-a2e1-78e15c2245c1',1,'Legal','ROLE',0,'STOP','{"role":"LEGAL"}');
CREATE TABLE workflow_step_instances (
	instance_id TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	status TEXT NOT NULL, 
	opened_at DATETIME, 
	due_at DATETIME, 
	acted_by TEXT, 
	acted_at DATETIME, 
	comment TEXT, 
	progress TEXT NOT NULL, 
	CONSTRAINT workflow_step_instances_pkey PRIMARY KEY (instance_id, number), 
	CONSTRAINT workflow_step_instances_fkey FOREIGN KEY(instance_id) REFERENCES workflow_instances (id)
);
INSERT INTO "workflow_step_instances" VALUES('01a2e0a0-10f5-7d17-9ca2-34ce2df3c623',1,'Direct_Manager','APPROVED','2027-01-04 12:15:16.329000',NULL,'bob','2027-01-04 12:15:16.377000',NULL,'{"assignees":["bob"],"votes":[{"actor":"bob","seat":"bob","at":"2027-01-04T12:15:16.377000Z","authority":[{"person":"bob","basis":"approver","approver_type":"DIRECT_MANAGER"}]}],"votes_needed":1,"passed":[""]}');
INSERT INTO "workflow_step_instances" VALUES('01a2e0a0-10f5-7d17-9ca2-34ce2df3c623',2,'Hr_Manager','PENDING','2027-01-04 12:15:16.416000',NULL,NULL,NULL,NULL,'{"assignees":["hana"],"votes_needed":1}');
INSERT INTO "workflow_step_instances" VALUES('01a2e0a0-1922-7bb9-a368-ca69ca9822e6',1,'Direct_Manager','REJECTED','2027-01-04 12:15:18.351000',NULL,'bob','2027-01-04 12:15:18.384000',NULL,'{"assignees":["bob"],"votes_needed":1}');
INSERT INTO "workflow_step_instances" VALUES('01a2e0a0-19b6-75e1-aea0-d39417f7ce32',1,'Direct_Manager','PENDING','2027-01-04 12:15:18.498000',NULL,NULL,NULL,NULL,'{"assignees":["bob"],"votes_needed":1}');
INSERT INTO "workflow_step_instances" VALUES('01a2e0a0-19ee-74fb-893f-08c5a6b6ceab',1,'Direct_Manager','PENDING','2027-01-04 12:15:18.538000',NULL,NULL,NULL,NULL,'{"assignees":["bob"],"votes_needed":1,"remind_at":"2027-02-03T12:15:18.538000Z"}');
INSERT INTO "workflow_step_instances" VALUES('01a2e0a0-1a1e-7084-8ced-8f11dd997f85',1,'Role','PENDING','2027-01-04 12:15:18.601000',NULL,NULL,NULL,NULL,'{"assignees":["b2","b3"],"votes":[{"actor":"b1","seat":"b1","at":"2027-01-04T12:15:18.628000Z","authority":[{"person":"b1","basis":"approver","approver_type":"ROLE","role":"BOARD"}]}],"votes_needed":2}');
INSERT INTO "workflow_step_instances" VALUES('01a2e0a0-1a77-7f2b-bcf3-0bf98023a6fe',1,'Direct_Manager','PENDING','2027-01-04 12:15:18.714000',NULL,NULL,NULL,NULL,'{"assignees":["eve"],"votes_needed":1,"delegations":[{"giver":"bob","to":"eve","whole":true}],"acting_for":{"eve":"bob"}}');
INSERT INTO "workflow_step_instances" VALUES('01a2e0a0-1aea-7902-a148-eac33002d66a',1,'Direct_Manager','APPROVED','2027-01-04 12:15:18.935000',NULL,'bob','2027-01-04 12:15:19.028000',NULL,'{"assignees":["bob"],"votes":[{"actor":"bob","seat":"bob","at":"2027-01-04T12:15:19.028000Z","authority":[{"person":"bob","basis":"approver","approver_type":"DIRECT_MANAGER"}]}],"votes_needed":1,"passed":[""]}');
INSERT INTO "workflow_step_instances" VALUES('01a2e0a0-1aea-7902-a148-eac33002d66a',2,'Hr_Manager','PENDING','2027-01-04 12:15:19.028000',NULL,NULL,NULL,NULL,'{"assignees":["hana"],"votes_needed":1}');
INSERT INTO "workflow_step_instances" VALUES('01a2e0a0-1c06-7c3f-9a6b-5e720bdda249',1,'Legal','PENDING','2027-01-04 12:15:19.155000',NULL,NULL,NULL,NULL,'{"reason":{"code":"nobody_eligible","values":{"tried":[{"code":"tried","values":{"approver":{"code":"role","values":{"role":"LEGAL"}},"people":[{"code":"person","values":{"person":"lea","fact":{"code":"is_inactive","values":{}}}}]}}]}},"awaited":["lea"],"votes_needed":1}');
INSERT INTO "workflow_step_instances" VALUES('01a2e0a0-1eab-74c8-91b5-6364a3e13e4e',1,'Direct_Manager','PENDING','2027-01-04 12:15:19.764000',NULL,NULL,NULL,NULL,'{"assignees":["bob"],"votes_needed":1}');
INSERT INTO "workflow_step_instances" VALUES('01a2e0a0-1f75-7b44-9ea0-3642b1feafb3',1,'Direct_Manager','PENDING','2027-01-04 12:15:19.943000','2027-01-04 12:15:31.943000',NULL,NULL,NULL,'{"assignees":["bob"],"votes_needed":1}');
INSERT INTO "workflow_step_instances" VALUES('01a2e0a0-205b-7a0f-b799-503d36321cc0',1,'Direct_Manager','PENDING',NULL,NULL,NULL,NULL,NULL,'{}');
INSERT INTO "workflow_step_instances" VALUES('01a2e0a0-2066-74aa-88c8-b20bed6e91e4',1,'Direct_Manager','PENDING',NULL,NULL,NULL,NULL,NULL,'{}');
CREATE TABLE workflow_subscriptions (
	name TEXT NOT NULL, 
	tenant_id TEXT NOT NULL, 
	position BIGINT NOT NULL, 
	failures INTEGER DEFAULT '0' NOT NULL, 
	last_error TEXT, 
	free_at DOUBLE DEFAULT '0' NOT NULL, 
	lease TEXT, 
	CONSTRAINT workflow_subscriptions_pkey PRIMARY KEY (name, tenant_id)
);
INSERT INTO "workflow_subscriptions" VALUES('ecluse:pipelines','',0,0,NULL,0.0,NULL);
INSERT INTO "workflow_subscriptions" VALUES('ecluse:pipelines','acme',30,0,NULL,1799064920.043,'01a2e0a0-1fe8-7a0c-971d-64b95cab1005');
CREATE TABLE workflow_tallies (
	tenant_id TEXT NOT NULL, 
	span TEXT NOT NULL, 
	circuit TEXT NOT NULL, 
	step TEXT NOT NULL, 
	approver TEXT NOT NULL, 
	outcome TEXT NOT NULL, 
	count BIGINT NOT NULL, 
	seconds DOUBLE NOT NULL, 
	CONSTRAINT workflow_tallies_pkey PRIMARY KEY (tenant_id, span, circuit, step, approver, outcome)
)
 WITHOUT ROWID

;
INSERT INTO "workflow_tallies" VALUES('acme','2027-01-04','','','b1','approved',1,0.027);
INSERT INTO "workflow_tallies" VALUES('acme','2027-01-04','','','bob','approved',2,1.41000000000000014211e-01);
INSERT INTO "workflow_tallies" VALUES('acme','2027-01-04','','','bob','rejected',1,0.033);
INSERT INTO "workflow_tallies" VALUES('acme','2027-01-04','board','','','started',1,0.0);
INSERT INTO "workflow_tallies" VALUES('acme','2027-01-04','deadline','','','started',1,0.0);
INSERT INTO "workflow_tallies" VALUES('acme','2027-01-04','legal','','','started',1,0.0);
INSERT INTO "workflow_tallies" VALUES('acme','2027-01-04','manager','','','rejected',1,0.133);
INSERT INTO "workflow_tallies" VALUES('acme','2027-01-04','manager','','','started',4,0.0);
INSERT INTO "workflow_tallies" VALUES('acme','2027-01-04','manager','Direct_Manager','','rejected',1,0.033);
INSERT INTO "workflow_tallies" VALUES('acme','2027-01-04','reminder','','','started',1,0.0);
INSERT INTO "workflow_tallies" VALUES('acme','2027-01-04','two','','','started',2,0.0);
INSERT INTO "workflow_tallies" VALUES('acme','2027-01-04','two','Direct_Manager','','approved',2,1.41000000000000014211e-01);
INSERT INTO "workflow_tallies" VALUES('acme','month 2027-01','','','b1','approved',1,0.027);
INSERT INTO "workflow_tallies" VALUES('acme','month 2027-01','','','bob','approved',2,1.41000000000000014211e-01);
INSERT INTO "workflow_tallies" VALUES('acme','month 2027-01','','','bob','rejected',1,0.033);
INSERT INTO "workflow_tallies" VALUES('acme','month 2027-01','board','','','started',1,0.0);
INSERT INTO "workflow_tallies" VALUES('acme','month 2027-01','deadline','','','started',1,0.0);
INSERT INTO "workflow_tallies" VALUES('acme','month 2027-01','legal','','','started',1,0.0);
INSERT INTO "workflow_tallies" VALUES('acme','month 2027-01','manager','','','rejected',1,0.133);
INSERT INTO "workflow_tallies" VALUES('acme','month 2027-01','manager','','','started',4,0.0);
INSERT INTO "workflow_tallies" VALUES('acme','month 2027-01','manager','Direct_Manager','','rejected',1,0.033);
INSERT INTO "workflow_tallies" VALUES('acme','month 2027-01','reminder','','','started',1,0.0);
INSERT INTO "workflow_tallies" VALUES('acme','month 2027-01','two','','','started',2,0.0);
INSERT INTO "workflow_tallies" VALUES('acme','month 2027-01','two','Direct_Manager','','approved',2,1.41000000000000014211e-01);
CREATE TABLE workflow_terms (
	tenant_id TEXT NOT NULL, 
	term TEXT NOT NULL, 
	instance_id TEXT NOT NULL, 
	CONSTRAINT workflow_terms_pkey PRIMARY KEY (tenant_id, term, instance_id)
)
 WITHOUT ROWID

;
INSERT INTO "workflow_terms" VALUES('acme','circuit:board','01a2e0a0-1a1e-7084-8ced-8f11dd997f85');
INSERT INTO "workflow_terms" VALUES('acme','circuit:deadline','01a2e0a0-1f75-7b44-9ea0-3642b1feafb3');
INSERT INTO "workflow_terms" VALUES('acme','circuit:legal','01a2e0a0-1c06-7c3f-9a6b-5e720bdda249');
INSERT INTO "workflow_terms" VALUES('acme','circuit:manager','01a2e0a0-1922-7bb9-a368-ca69ca9822e6');
INSERT INTO "workflow_terms" VALUES('acme','circuit:manager','01a2e0a0-19b6-75e1-aea0-d39417f7ce32');
INSERT INTO "workflow_terms" VALUES('acme','circuit:manager','01a2e0a0-1a77-7f2b-bcf3-0bf98023a6fe');
INSERT INTO "workflow_terms" VALUES('acme','circuit:manager','01a2e0a0-1eab-74c8-91b5-6364a3e13e4e');
INSERT INTO "workflow_terms" VALUES('acme','circuit:manager','01a2e0a0-205b-7a0f-b799-503d36321cc0');
INSERT INTO "workflow_terms" VALUES('acme','circuit:manager','01a2e0a0-2066-74aa-88c8-b20bed6e91e4');
INSERT INTO "workflow_terms" VALUES('acme','circuit:reminder','01a2e0a0-19ee-74fb-893f-08c5a6b6ceab');
INSERT INTO "workflow_terms" VALUES('acme','circuit:two','01a2e0a0-10f5-7d17-9ca2-34ce2df3c623');
INSERT INTO "workflow_terms" VALUES('acme','circuit:two','01a2e0a0-1aea-7902-a148-eac33002d66a');
INSERT INTO "workflow_terms" VALUES('acme','decided:b1','01a2e0a0-1a1e-7084-8ced-8f11dd997f85');
INSERT INTO "workflow_terms" VALUES('acme','decided:bob','01a2e0a0-10f5-7d17-9ca2-34ce2df3c623');
INSERT INTO "workflow_terms" VALUES('acme','decided:bob','01a2e0a0-1922-7bb9-a368-ca69ca9822e6');
INSERT INTO "workflow_terms" VALUES('acme','decided:bob','01a2e0a0-1aea-7902-a148-eac33002d66a');
INSERT INTO "workflow_terms" VALUES('acme','word:01a2e0a01e8878d5ed987c0605f22759','01a2e0a0-1eab-74c8-91b5-6364a3e13e4e');
INSERT INTO "workflow_terms" VALUES('acme','word:clo','01a2e0a0-1922-7bb9-a368-ca69ca9822e6');
INSERT INTO "workflow_terms" VALUES('acme','word:clos','01a2e0a0-1922-7bb9-a368-ca69ca9822e6');
INSERT INTO "workflow_terms" VALUES('acme','word:close','01a2e0a0-1922-7bb9-a368-ca69ca9822e6');
INSERT INTO "workflow_terms" VALUES('acme','word:closed','01a2e0a0-1922-7bb9-a368-ca69ca9822e6');
INSERT INTO "workflow_terms" VALUES('acme','word:dea','01a2e0a0-1f75-7b44-9ea0-3642b1feafb3');
INSERT INTO "workflow_terms" VALUES('acme','word:dead','01a2e0a0-1f75-7b44-9ea0-3642b1feafb3');
INSERT INTO "workflow_terms" VALUES('acme','word:deadl','01a2e0a0-1f75-7b44-9ea0-3642b1feafb3');
INSERT INTO "workflow_terms" VALUES('acme','word:deadli','01a2e0a0-1f75-7b44-9ea0-3642b1feafb3');
INSERT INTO "workflow_terms" VALUES('acme','word:deadlin','01a2e0a0-1f75-7b44-9ea0-3642b1feafb3');
INSERT INTO "workflow_terms" VALUES('acme','word:deadline','01a2e0a0-1f75-7b44-9ea0-3642b1feafb3');
INSERT INTO "workflow_terms" VALUES('acme','word:dec','01a2e0a0-205b-7a0f-b799-503d36321cc0');
INSERT INTO "workflow_terms" VALUES('acme','word:deci','01a2e0a0-205b-7a0f-b799-503d36321cc0');
INSERT INTO "workflow_terms" VALUES('acme','word:decis','01a2e0a0-205b-7a0f-b799-503d36321cc0');
INSERT INTO "workflow_terms" VALUES('acme','word:decisi','01a2e0a0-205b-7a0f-b799-503d36321cc0');
INSERT INTO "workflow_terms" VALUES('acme','word:decisio','01a2e0a0-205b-7a0f-b799-503d36321cc0');
INSERT INTO "workflow_terms" VALUES('acme','word:decision','01a2e0a0-205b-7a0f-b799-503d36321cc0');
INSERT INTO "workflow_terms" VALUES('acme','word:del','01a2e0a0-1a77-7f2b-bcf3-0bf98023a6fe');
INSERT INTO "workflow_terms" VALUES('acme','word:dele','01a2e0a0-1a77-7f2b-bcf3-0bf98023a6fe');
INSERT INTO "workflow_terms" VALUES('acme','word:deleg','01a2e0a0-1a77-7f2b-bcf3-0bf98023a6fe');
INSERT INTO "workflow_terms" VALUES('acme','word:delega','01a2e0a0-1a77-7f2b-bcf3-0bf98023a6fe');
INSERT INTO "workflow_terms" VALUES('acme','word:delegat','01a2e0a0-1a77-7f2b-bcf3-0bf98023a6fe');
INSERT INTO "workflow_terms" VALUES('acme','word:delegate','01a2e0a0-1a77-7f2b-bcf3-0bf98023a6fe');
INSERT INTO "workflow_terms" VALUES('acme','word:dir','01a2e0a0-10f5-7d17-9ca2-34ce2df3c623');
INSERT INTO "workflow_terms" VALUES('acme','word:dire','01a2e0a0-10f5-7d17-9ca2-34ce2df3c623');
INSERT INTO "workflow_terms" VALUES('acme','word:direc','01a2e0a0-10f5-7d17-9ca2-34ce2df3c623');
INSERT INTO "workflow_terms" VALUES('acme','word:direct','01a2e0a0-10f5-7d17-9ca2-34ce2df3c623');
INSERT INTO "workflow_terms" VALUES('acme','word:directo','01a2e0a0-10f5-7d17-9ca2-34ce2df3c623');
INSERT INTO "workflow_terms" VALUES('acme','word:director','01a2e0a0-10f5-7d17-9ca2-34ce2df3c623');
INSERT INTO "workflow_terms" VALUES('acme','word:directory','01a2e0a0-10f5-7d17-9ca2-34ce2df3c623');
INSERT INTO "workflow_terms" VALUES('acme','word:eli','01a2e0a0-1c06-7c3f-9a6b-5e720bdda249');
INSERT INTO "workflow_terms" VALUES('acme','word:elig','01a2e0a0-1c06-7c3f-9a6b-5e720bdda249');
INSERT INTO "workflow_terms" VALUES('acme','word:eligi','01a2e0a0-1c06-7c3f-9a6b-5e720bdda249');
INSERT INTO "workflow_terms" VALUES('acme','word:eligib','01a2e0a0-1c06-7c3f-9a6b-5e720bdda249');
INSERT INTO "workflow_terms" VALUES('acme','word:eligibl','01a2e0a0-1c06-7c3f-9a6b-5e720bdda249');
INSERT INTO "workflow_terms" VALUES('acme','word:eligible','01a2e0a0-1c06-7c3f-9a6b-5e720bdda249');
INSERT INTO "workflow_terms" VALUES('acme','word:nob','01a2e0a0-1c06-7c3f-9a6b-5e720bdda249');
INSERT INTO "workflow_terms" VALUES('acme','word:nobo','01a2e0a0-1c06-7c3f-9a6b-5e720bdda249');
INSERT INTO "workflow_terms" VALUES('acme','word:nobod','01a2e0a0-1c06-7c3f-9a6b-5e720bdda249');
INSERT INTO "workflow_terms" VALUES('acme','word:nobody','01a2e0a0-1c06-7c3f-9a6b-5e720bdda249');
INSERT INTO "workflow_terms" VALUES('acme','word:own','01a2e0a0-10f5-7d17-9ca2-34ce2df3c623');
INSERT INTO "workflow_terms" VALUES('acme','word:per','01a2e0a0-19b6-75e1-aea0-d39417f7ce32');
INSERT INTO "workflow_terms" VALUES('acme','word:pers','01a2e0a0-19b6-75e1-aea0-d39417f7ce32');
INSERT INTO "workflow_terms" VALUES('acme','word:perso','01a2e0a0-19b6-75e1-aea0-d39417f7ce32');
INSERT INTO "workflow_terms" VALUES('acme','word:person','01a2e0a0-19b6-75e1-aea0-d39417f7ce32');
INSERT INTO "workflow_terms" VALUES('acme','word:quo','01a2e0a0-1a1e-7084-8ced-8f11dd997f85');
INSERT INTO "workflow_terms" VALUES('acme','word:quor','01a2e0a0-1a1e-7084-8ced-8f11dd997f85');
INSERT INTO "workflow_terms" VALUES('acme','word:quoru','01a2e0a0-1a1e-7084-8ced-8f11dd997f85');
INSERT INTO "workflow_terms" VALUES('acme','word:quorum','01a2e0a0-1a1e-7084-8ced-8f11dd997f85');
INSERT INTO "workflow_terms" VALUES('acme','word:rem','01a2e0a0-19ee-74fb-893f-08c5a6b6ceab');
INSERT INTO "workflow_terms" VALUES('acme','word:remi','01a2e0a0-19ee-74fb-893f-08c5a6b6ceab');
INSERT INTO "workflow_terms" VALUES('acme','word:remin','01a2e0a0-19ee-74fb-893f-08c5a6b6ceab');
INSERT INTO "workflow_terms" VALUES('acme','word:remind','01a2e0a0-19ee-74fb-893f-08c5a6b6ceab');
INSERT INTO "workflow_terms" VALUES('acme','word:reminde','01a2e0a0-19ee-74fb-893f-08c5a6b6ceab');
INSERT INTO "workflow_terms" VALUES('acme','word:reminder','01a2e0a0-19ee-74fb-893f-08c5a6b6ceab');
INSERT INTO "workflow_terms" VALUES('acme','word:sig','01a2e0a0-1aea-7902-a148-eac33002d66a');
INSERT INTO "workflow_terms" VALUES('acme','word:sign','01a2e0a0-1aea-7902-a148-eac33002d66a');
INSERT INTO "workflow_terms" VALUES('acme','word:signa','01a2e0a0-1aea-7902-a148-eac33002d66a');
INSERT INTO "workflow_terms" VALUES('acme','word:signal','01a2e0a0-1aea-7902-a148-eac33002d66a');
INSERT INTO "workflow_terms" VALUES('acme','word:signall','01a2e0a0-1aea-7902-a148-eac33002d66a');
INSERT INTO "workflow_terms" VALUES('acme','word:signalle','01a2e0a0-1aea-7902-a148-eac33002d66a');
INSERT INTO "workflow_terms" VALUES('acme','word:signalled','01a2e0a0-1aea-7902-a148-eac33002d66a');
INSERT INTO "workflow_terms" VALUES('acme','word:sto','01a2e0a0-205b-7a0f-b799-503d36321cc0');
INSERT INTO "workflow_terms" VALUES('acme','word:stor','01a2e0a0-205b-7a0f-b799-503d36321cc0');
INSERT INTO "workflow_terms" VALUES('acme','word:store','01a2e0a0-205b-7a0f-b799-503d36321cc0');
INSERT INTO "workflow_terms" VALUES('acme','word:stored','01a2e0a0-205b-7a0f-b799-503d36321cc0');
INSERT INTO "workflow_terms" VALUES('acme','word:uns','01a2e0a0-2066-74aa-88c8-b20bed6e91e4');
INSERT INTO "workflow_terms" VALUES('acme','word:unst','01a2e0a0-2066-74aa-88c8-b20bed6e91e4');
INSERT INTO "workflow_terms" VALUES('acme','word:unsta','01a2e0a0-2066-74aa-88c8-b20bed6e91e4');
INSERT INTO "workflow_terms" VALUES('acme','word:unstar','01a2e0a0-2066-74aa-88c8-b20bed6e91e4');
INSERT INTO "workflow_terms" VALUES('acme','word:unstart','01a2e0a0-2066-74aa-88c8-b20bed6e91e4');
INSERT INTO "workflow_terms" VALUES('acme','word:unstarte','01a2e0a0-2066-74aa-88c8-b20bed6e91e4');
INSERT INTO "workflow_terms" VALUES('acme','word:unstarted','01a2e0a0-2066-74aa-88c8-b20bed6e91e4');
CREATE TABLE workflow_totals (
	tenant_id TEXT NOT NULL, 
	events BIGINT DEFAULT '0' NOT NULL, 
	in_progress BIGINT DEFAULT '0' NOT NULL, 
	decisions BIGINT DEFAULT '0' NOT NULL, 
	decision_ms BIGINT DEFAULT '0' NOT NULL, 
	within_60 BIGINT DEFAULT '0' NOT NULL, 
	within_600 BIGINT DEFAULT '0' NOT NULL, 
	within_3600 BIGINT DEFAULT '0' NOT NULL, 
	within_14400 BIGINT DEFAULT '0' NOT NULL, 
	within_86400 BIGINT DEFAULT '0' NOT NULL, 
	within_259200 BIGINT DEFAULT '0' NOT NULL, 
	within_604800 BIGINT DEFAULT '0' NOT NULL, 
	within_2592000 BIGINT DEFAULT '0' NOT NULL, dropped_emails BIGINT DEFAULT '0' NOT NULL, 
	CONSTRAINT workflow_totals_pkey PRIMARY KEY (tenant_id)
);
INSERT INTO "workflow_totals" VALUES('acme',30,9,3,174,3,3,3,3,3,3,3,3,0);
CREATE TABLE workflow_webhooks (
	tenant_id TEXT NOT NULL, 
	id TEXT NOT NULL, 
	url TEXT NOT NULL, 
	secret TEXT NOT NULL, 
	types TEXT NOT NULL, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT workflow_webhooks_pkey PRIMARY KEY (tenant_id, id)
);
CREATE UNIQUE INDEX ecluse_api_keys_live ON ecluse_api_keys (name) WHERE revoked_at IS NULL;
CREATE INDEX ecluse_idempotency_keys_by_age ON ecluse_idempotency_keys (created_at);
CREATE INDEX ecluse_messages_by_approval ON ecluse_messages (approval_id) WHERE approval_id IS NOT NULL;
CREATE UNIQUE INDEX ecluse_messages_by_dedupe_key ON ecluse_messages (pipeline, dedupe_key) WHERE dedupe_key IS NOT NULL;
CREATE UNIQUE INDEX ecluse_messages_by_execution ON ecluse_messages (pipeline, execution_id, position) WHERE execution_id IS NOT NULL;
CREATE INDEX ecluse_sessions_by_expiry ON ecluse_sessions (expires_at);
CREATE UNIQUE INDEX workflow_definitions_global ON workflow_definitions ("key", version) WHERE tenant_id IS NULL;
CREATE UNIQUE INDEX workflow_definitions_versions ON workflow_definitions (tenant_id, "key", version);
CREATE INDEX workflow_directories_to_review ON workflow_directories (review_at) WHERE review_at IS NOT NULL;
CREATE INDEX workflow_events_by_approval ON workflow_events (approval_id, id);
CREATE INDEX workflow_instances_by_entity ON workflow_instances (tenant_id, entity_id, id);
CREATE INDEX workflow_instances_by_initiator ON workflow_instances (tenant_id, initiator, id);
CREATE INDEX workflow_instances_by_status ON workflow_instances (tenant_id, status, id);
CREATE INDEX workflow_instances_by_tenant ON workflow_instances (tenant_id, id);
CREATE INDEX workflow_instances_by_type ON workflow_instances (tenant_id, entity_type, id);
CREATE INDEX workflow_instances_due ON workflow_instances (due_at) WHERE due_at IS NOT NULL;
CREATE UNIQUE INDEX workflow_instances_one_open ON workflow_instances (tenant_id, entity_type, entity_id) WHERE status IN ('PENDING', 'IN_PROGRESS');
CREATE INDEX workflow_instances_pending ON workflow_instances (status) WHERE status = 'PENDING';
CREATE INDEX workflow_instances_stuck ON workflow_instances (tenant_id, id) WHERE stuck;
CREATE INDEX workflow_instances_to_check ON workflow_instances (checked_at) WHERE closed_at IS NULL;
CREATE INDEX workflow_participants_inbox ON workflow_participants (tenant_id, person, urgency, instance_id) WHERE step IS NOT NULL;
CREATE INDEX workflow_roles_holders ON workflow_roles (tenant_id, role, person);
CREATE INDEX workflow_changes_by_target ON workflow_changes (tenant_id, target, id);
CREATE UNIQUE INDEX ecluse_sign_in_codes_by_browser ON ecluse_sign_in_codes (browser_hash);
CREATE INDEX ecluse_sign_in_codes_to_send ON ecluse_sign_in_codes (send_at) WHERE send_at IS NOT NULL;
CREATE INDEX ecluse_queue_in_turn ON ecluse_queue (pipeline, state, stage, priority, fairness_key, seq);
CREATE INDEX ecluse_queue_by_signal ON ecluse_queue (pipeline, signal_key) WHERE state = 'listening';
CREATE INDEX ecluse_queue_by_time ON ecluse_queue (pipeline, due_at) WHERE due_at IS NOT NULL;
CREATE INDEX ecluse_queue_by_ordering_key ON ecluse_queue (pipeline, ordering_key, seq) WHERE ordering_key IS NOT NULL;
CREATE INDEX ecluse_queue_dead ON ecluse_queue (pipeline, seq) WHERE state = 'dead';
CREATE INDEX ecluse_queue_by_cause ON ecluse_queue (pipeline, stage, error_type, seq) WHERE state = 'dead';
CREATE INDEX ecluse_named_workflows_by_execution ON ecluse_named_workflows (pipeline, execution_id);
CREATE INDEX ecluse_named_workflows_ended ON ecluse_named_workflows (id) WHERE ended;
CREATE INDEX ecluse_lanes_in_turn ON ecluse_lanes (pipeline, stage, rank, turn) WHERE ready > 0;
CREATE INDEX ecluse_maps_by_parent ON ecluse_maps (parent);
CREATE INDEX ecluse_maps_expired ON ecluse_maps (id) WHERE expired;
CREATE INDEX ecluse_signals_by_time ON ecluse_signals (sent_at);
CREATE INDEX ecluse_failure_notices_by_time ON ecluse_failure_notices (pipeline, due_at);
CREATE INDEX ecluse_messages_by_end ON ecluse_messages (finished_at) WHERE closed AND map IS NULL;
CREATE INDEX ecluse_messages_by_map ON ecluse_messages (map, item) WHERE map IS NOT NULL;
CREATE INDEX workflow_instances_to_wake ON workflow_instances (tenant_id, wake_at) WHERE wake_at IS NOT NULL;
CREATE UNIQUE INDEX workflow_instances_one_replacement ON workflow_instances (replaces) WHERE replaces IS NOT NULL AND status <> 'CANCELLED';
CREATE INDEX workflow_digests_to_send ON workflow_digests (try_at);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('ecluse_messages',20);
COMMIT;
