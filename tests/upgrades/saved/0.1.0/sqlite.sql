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
CREATE TABLE ecluse_hints (
	id INTEGER NOT NULL, 
	topics TEXT NOT NULL, 
	CONSTRAINT ecluse_hints_pkey PRIMARY KEY (id)
);
INSERT INTO "ecluse_hints" VALUES(1,'fb4284cf6bea4c52a35633ad183fecfb
directory');
INSERT INTO "ecluse_hints" VALUES(2,'fb4284cf6bea4c52a35633ad183fecfb
approvals');
INSERT INTO "ecluse_hints" VALUES(3,'51a6f31a5b7d455c8c7069cc73ee0389
approval-events
approval/01a2d9e4-0242-7fd8-a733-0ae600fdc7da');
INSERT INTO "ecluse_hints" VALUES(4,'51a6f31a5b7d455c8c7069cc73ee0389
approval-events
approval/01a2d9e4-0242-7fd8-a733-0ae600fdc7da');
INSERT INTO "ecluse_hints" VALUES(5,'fb4284cf6bea4c52a35633ad183fecfb
approvals');
INSERT INTO "ecluse_hints" VALUES(6,'9d4c211fee0c4f56956640144b56b306
approval/01a2d9e4-0782-7f42-9cc7-d33aadc57a89
approval-events');
INSERT INTO "ecluse_hints" VALUES(7,'9d4c211fee0c4f56956640144b56b306
ready/ticks');
INSERT INTO "ecluse_hints" VALUES(8,'9d4c211fee0c4f56956640144b56b306
approval/01a2d9e4-0782-7f42-9cc7-d33aadc57a89
approval-events');
INSERT INTO "ecluse_hints" VALUES(9,'fb4284cf6bea4c52a35633ad183fecfb
approvals');
INSERT INTO "ecluse_hints" VALUES(10,'9d4c211fee0c4f56956640144b56b306
ended/01a2d9e4079d2c894358cb61b12b273e');
INSERT INTO "ecluse_hints" VALUES(11,'9d4c211fee0c4f56956640144b56b306
approval/01a2d9e4-07d9-7d2d-87e0-46304667254b
approval-events');
INSERT INTO "ecluse_hints" VALUES(12,'fb4284cf6bea4c52a35633ad183fecfb
approvals');
INSERT INTO "ecluse_hints" VALUES(13,'9d4c211fee0c4f56956640144b56b306
approval/01a2d9e4-0808-7cb3-a290-e2541a72f475
approval-events');
INSERT INTO "ecluse_hints" VALUES(14,'fb4284cf6bea4c52a35633ad183fecfb
approvals');
INSERT INTO "ecluse_hints" VALUES(15,'9d4c211fee0c4f56956640144b56b306
approval/01a2d9e4-0821-77c7-8e32-315a8211fb8c
approval-events');
INSERT INTO "ecluse_hints" VALUES(16,'9d4c211fee0c4f56956640144b56b306
approval/01a2d9e4-0821-77c7-8e32-315a8211fb8c
approval-events');
INSERT INTO "ecluse_hints" VALUES(17,'fb4284cf6bea4c52a35633ad183fecfb
approvals');
INSERT INTO "ecluse_hints" VALUES(18,'9d4c211fee0c4f56956640144b56b306
approval/01a2d9e4-085f-7a62-ade7-261c4ec77426
approval-events');
INSERT INTO "ecluse_hints" VALUES(19,'9d4c211fee0c4f56956640144b56b306
approval/01a2d9e4-085f-7a62-ade7-261c4ec77426
approval-events');
INSERT INTO "ecluse_hints" VALUES(20,'fb4284cf6bea4c52a35633ad183fecfb
approvals');
INSERT INTO "ecluse_hints" VALUES(21,'9d4c211fee0c4f56956640144b56b306
approval/01a2d9e4-089c-7e3f-a8fc-a5f750e7161a
approval-events');
INSERT INTO "ecluse_hints" VALUES(22,'9d4c211fee0c4f56956640144b56b306
approval/01a2d9e4-089c-7e3f-a8fc-a5f750e7161a
approval-events');
INSERT INTO "ecluse_hints" VALUES(23,'fb4284cf6bea4c52a35633ad183fecfb
approvals');
INSERT INTO "ecluse_hints" VALUES(24,'9d4c211fee0c4f56956640144b56b306
approval/01a2d9e4-092f-7119-80f1-b309d4f365ff
approval-events');
INSERT INTO "ecluse_hints" VALUES(25,'fb4284cf6bea4c52a35633ad183fecfb
directory');
INSERT INTO "ecluse_hints" VALUES(26,'9d4c211fee0c4f56956640144b56b306
approvals');
INSERT INTO "ecluse_hints" VALUES(27,'9d4c211fee0c4f56956640144b56b306
approval/01a2d9e4-092f-7119-80f1-b309d4f365ff
approval-events');
INSERT INTO "ecluse_hints" VALUES(28,'fb4284cf6bea4c52a35633ad183fecfb
ready/jobs');
INSERT INTO "ecluse_hints" VALUES(29,'9d4c211fee0c4f56956640144b56b306
ended/01a2d9e40a93544c0c56bb31f70cba0f');
INSERT INTO "ecluse_hints" VALUES(30,'fb4284cf6bea4c52a35633ad183fecfb
ready/jobs');
INSERT INTO "ecluse_hints" VALUES(31,'9d4c211fee0c4f56956640144b56b306
approvals');
INSERT INTO "ecluse_hints" VALUES(32,'fb4284cf6bea4c52a35633ad183fecfb
ready/jobs');
INSERT INTO "ecluse_hints" VALUES(33,'9d4c211fee0c4f56956640144b56b306
ended/01a2d9e40b2035b1de27ab16093c04bb');
INSERT INTO "ecluse_hints" VALUES(34,'fb4284cf6bea4c52a35633ad183fecfb
ready/jobs');
INSERT INTO "ecluse_hints" VALUES(35,'fb4284cf6bea4c52a35633ad183fecfb
control/narrow
freed/narrow
ready/narrow');
INSERT INTO "ecluse_hints" VALUES(36,'fb4284cf6bea4c52a35633ad183fecfb
ready/narrow');
INSERT INTO "ecluse_hints" VALUES(37,'9d4c211fee0c4f56956640144b56b306
approval/01a2d9e4-0b0b-7c1d-8ae4-6c996a283169
approval-events');
INSERT INTO "ecluse_hints" VALUES(38,'9d4c211fee0c4f56956640144b56b306
freed/narrow');
INSERT INTO "ecluse_hints" VALUES(39,'9d4c211fee0c4f56956640144b56b306
freed/narrow');
INSERT INTO "ecluse_hints" VALUES(40,'fb4284cf6bea4c52a35633ad183fecfb
ready/narrow');
INSERT INTO "ecluse_hints" VALUES(41,'fb4284cf6bea4c52a35633ad183fecfb
freed/jobs
control/jobs
ready/jobs');
INSERT INTO "ecluse_hints" VALUES(42,'fb4284cf6bea4c52a35633ad183fecfb
ready/jobs');
INSERT INTO "ecluse_hints" VALUES(43,'9d4c211fee0c4f56956640144b56b306
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(44,'9d4c211fee0c4f56956640144b56b306
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(45,'9d4c211fee0c4f56956640144b56b306
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(46,'9d4c211fee0c4f56956640144b56b306
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(47,'9d4c211fee0c4f56956640144b56b306
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(48,'9d4c211fee0c4f56956640144b56b306
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(49,'fb4284cf6bea4c52a35633ad183fecfb
nudged
freed/jobs
ready/jobs
ended/01a2d9e40b846b4f27c8dbb79c796be1
control/jobs');
INSERT INTO "ecluse_hints" VALUES(50,'fb4284cf6bea4c52a35633ad183fecfb
approvals');
INSERT INTO "ecluse_hints" VALUES(51,'9d4c211fee0c4f56956640144b56b306
approval/01a2d9e4-0bb4-72cf-ab9c-db92d804afc4
approval-events');
INSERT INTO "ecluse_hints" VALUES(52,'fb4284cf6bea4c52a35633ad183fecfb
ready/jobs');
INSERT INTO "ecluse_hints" VALUES(53,'9d4c211fee0c4f56956640144b56b306
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(54,'9d4c211fee0c4f56956640144b56b306
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(55,'9d4c211fee0c4f56956640144b56b306
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(56,'fb4284cf6bea4c52a35633ad183fecfb
ready/jobs');
INSERT INTO "ecluse_hints" VALUES(57,'9d4c211fee0c4f56956640144b56b306
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(58,'9d4c211fee0c4f56956640144b56b306
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(59,'9d4c211fee0c4f56956640144b56b306
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(60,'9d4c211fee0c4f56956640144b56b306
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(61,'9d4c211fee0c4f56956640144b56b306
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(62,'9d4c211fee0c4f56956640144b56b306
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(63,'fb4284cf6bea4c52a35633ad183fecfb
ready/jobs');
INSERT INTO "ecluse_hints" VALUES(64,'9d4c211fee0c4f56956640144b56b306
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(65,'9d4c211fee0c4f56956640144b56b306
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(66,'9d4c211fee0c4f56956640144b56b306
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(67,'9d4c211fee0c4f56956640144b56b306
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(68,'9d4c211fee0c4f56956640144b56b306
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(69,'fb4284cf6bea4c52a35633ad183fecfb
ready/jobs');
INSERT INTO "ecluse_hints" VALUES(70,'9d4c211fee0c4f56956640144b56b306
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(71,'9d4c211fee0c4f56956640144b56b306
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(72,'9d4c211fee0c4f56956640144b56b306
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(73,'9d4c211fee0c4f56956640144b56b306
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(74,'9d4c211fee0c4f56956640144b56b306
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(75,'fb4284cf6bea4c52a35633ad183fecfb
ready/jobs');
INSERT INTO "ecluse_hints" VALUES(76,'
ready/jobs');
INSERT INTO "ecluse_hints" VALUES(77,'fb4284cf6bea4c52a35633ad183fecfb
approvals');
INSERT INTO "ecluse_hints" VALUES(78,'fb4284cf6bea4c52a35633ad183fecfb
approvals');
CREATE TABLE ecluse_idempotency_keys (
	scope TEXT NOT NULL, 
	"key" TEXT NOT NULL, 
	digest TEXT NOT NULL, 
	answer TEXT, 
	created_at DOUBLE NOT NULL, 
	CONSTRAINT ecluse_idempotency_keys_pkey PRIMARY KEY (scope, "key")
);
CREATE TABLE ecluse_messages (
	seq INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	id TEXT NOT NULL, 
	pipeline TEXT NOT NULL, 
	execution_id TEXT, 
	position INTEGER, 
	dedupe_key TEXT, 
	digests TEXT, 
	ordering_key TEXT, 
	place TEXT NOT NULL, 
	status TEXT DEFAULT 'PENDING' NOT NULL, 
	workflow_id TEXT, 
	"plan" TEXT, 
	stage TEXT, 
	attempts INTEGER DEFAULT '0' NOT NULL, 
	seconds DOUBLE DEFAULT '0' NOT NULL, 
	deaths INTEGER DEFAULT '0' NOT NULL, 
	revision INTEGER DEFAULT '0' NOT NULL, 
	failed_steps INTEGER DEFAULT '0' NOT NULL, 
	batch_limit INTEGER, 
	not_before DOUBLE, 
	submitted_at DOUBLE NOT NULL, 
	finished_at DOUBLE, 
	approval_id TEXT, 
	failed_stage TEXT, 
	error_type TEXT, 
	failure TEXT, 
	metadata TEXT, 
	state TEXT, 
	approvals TEXT, 
	branches TEXT, 
	steps TEXT DEFAULT '' NOT NULL, 
	payload TEXT, 
	CONSTRAINT ecluse_messages_id_key UNIQUE (id)
);
INSERT INTO "ecluse_messages" VALUES(1,'01a2d9e4079d2c894358cb61b12b273e','ticks','5e2f9c0174830907cea7',NULL,'schedule/ticks/yearly-2027-01-03T04:52:09Z','b686e236f5b224fe1f52a1db75f6ff4d',NULL,'done','SUCCESS',NULL,'1','first',0,0.0,0,0,0,NULL,NULL,1798951929.768,1798951929.82,NULL,NULL,NULL,NULL,'{"schedule":"yearly","scheduled_at":"2027-01-03T04:52:09Z"}',NULL,NULL,NULL,'["first","SUCCESS",1,0.000122,null,null,1798951929.82]
','{"wait":"tick","ran":["before"]}');
INSERT INTO "ecluse_messages" VALUES(2,'01a2d9e40a93544c0c56bb31f70cba0f','jobs','finished',0,NULL,'9f5e4864c2034f3205b044c1518d83d0',NULL,'done','SUCCESS',NULL,'1','last',0,0.0,0,0,0,NULL,NULL,1798951930.516,1798951930.603,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'["first","SUCCESS",1,0.000117,null,null,1798951930.544]
["both","SUCCESS",1,0.000161,null,null,1798951930.559]
["sign-off","SKIPPED",1,0.000039,null,null,1798951930.573]
["work","SUCCESS",1,0.000105,null,null,1798951930.589]
["last","SUCCESS",1,0.000091,null,null,1798951930.603]
','{"wait":"finished","ran":["before","before","before","before","before"]}');
INSERT INTO "ecluse_messages" VALUES(3,'01a2d9e40af37094d893afd953f02d43','jobs','approval',0,NULL,'b26f9b7addd3fe1ed7fad9de04b41014',NULL,'awaiting','AWAITING_APPROVAL','pipeline/jobs/approval','1','sign-off',1,2.98499999189516529441e-05,0,0,0,NULL,NULL,1798951930.611,NULL,'01a2d9e4-0b0b-7c1d-8ae4-6c996a283169',NULL,NULL,NULL,NULL,NULL,NULL,NULL,'["first","SUCCESS",1,0.000083,null,null,1798951930.628]
["both","SUCCESS",1,0.000135,null,null,1798951930.631]
','{"wait":"approval","ran":["before","before","before"]}');
INSERT INTO "ecluse_messages" VALUES(4,'01a2d9e40b2035b1de27ab16093c04bb','jobs','dead-letter',0,NULL,'fef23a060ce914430a32db71eb1fe8cb','k','dead','FAILURE',NULL,'1','work',1,5.82499997108243405819e-05,0,0,0,NULL,NULL,1798951930.656,1798951930.68,NULL,'work','PermanentError','{"type":"PermanentError","message":"no such article","traceback":"Traceback (most recent call last):\n  File \"ecluse/pipelines/attempt.py\", line 107, in run\n    outcomes = await work(calls)\n               ^^^^^^^^^^^^^^^^^\n  File \"ecluse/pipelines/attempt.py\", line 124, in _single\n    self._passed(await handler.finish(returned) if handler.is_async else returned, call)\n                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^\n  File \"ecluse/pipelines/handler.py\", line 79, in finish\n    return await returned if inspect.isawaitable(returned) else returned\n           ^^^^^^^^^^^^^^\n  File \"tests/upgrades/app.py\", line 49, in work\n    raise PermanentError(\"no such article\")\necluse.pipelines.exceptions.PermanentError: no such article\n"}',NULL,NULL,NULL,NULL,'["first","SUCCESS",1,0.000096,null,null,1798951930.671]
["both","SUCCESS",1,0.000148,null,null,1798951930.674]
["sign-off","SKIPPED",1,0.000026,null,null,1798951930.677]
','{"wait":"dead letter","ran":["before","before","before"]}');
INSERT INTO "ecluse_messages" VALUES(5,'01a2d9e40b4f40fd2b92b287b8876d5c','jobs','its-key',0,NULL,'ecf300bb8e1923969eb4ec91a41d6c35','k','blocked','PENDING',NULL,NULL,NULL,0,0.0,0,0,0,NULL,NULL,1798951930.704,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'','{"wait":"its key","ran":[]}');
INSERT INTO "ecluse_messages" VALUES(6,'01a2d9e40b5512c4df1497ad76c5fe72','narrow','stopped-stage',0,NULL,'11b100085079c72b6f9fd19fe80edae6',NULL,'driven','PENDING','pipeline/narrow/stopped-stage','1','last',0,0.0,0,0,0,NULL,NULL,1798951930.709,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'["first","SUCCESS",1,0.00009,null,null,1798951930.736]
','{"wait":"stopped stage","ran":["before"]}');
INSERT INTO "ecluse_messages" VALUES(7,'01a2d9e40b8216fa856f86a9113feee2','narrow','room',0,NULL,'c6451b77e8982f9ada1bbe29ac98a675',NULL,'driven','PENDING','pipeline/narrow/room','1','first',0,0.0,0,0,0,NULL,NULL,1798951930.754,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'','{"wait":"room","ran":[]}');
INSERT INTO "ecluse_messages" VALUES(8,'01a2d9e40b846b4f27c8dbb79c796be0','jobs','woken',0,NULL,'f9ff21e6f93b5440c20ff2e63d7580c3',NULL,'driven','PENDING','pipeline/jobs/woken','1','last',0,0.0,0,0,0,NULL,NULL,1798951930.757,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'["first","SUCCESS",1,0.000095,null,null,1798951930.781]
["both","SUCCESS",1,0.000125,null,null,1798951930.785]
["sign-off","SKIPPED",1,0.000043,null,null,1798951930.788]
["work","SUCCESS",1,0.00006,null,null,1798951930.79]
','{"wait":"woken","ran":["before","before","before","before"]}');
INSERT INTO "ecluse_messages" VALUES(9,'01a2d9e40b846b4f27c8dbb79c796be1','jobs','woken',1,NULL,'07cdbb794df933c213a3e4ea9272ec36',NULL,'done','CANCELLED',NULL,'1','last',0,0.0,0,0,0,NULL,NULL,1798951930.757,1798951930.8,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'["first","SUCCESS",1,0.000025,null,null,1798951930.781]
["both","SUCCESS",1,0.000069,null,null,1798951930.785]
["sign-off","SKIPPED",1,8e-6,null,null,1798951930.788]
["work","SUCCESS",1,0.000023,null,null,1798951930.79]
','{"wait":"cancelled","ran":["before","before","before","before"]}');
INSERT INTO "ecluse_messages" VALUES(10,'01a2d9e40c327b0ca86acac932e53de1','jobs','branch',0,NULL,'43d0fdcc5c26efd62aafe68ccdb62679',NULL,'driven','PENDING','pipeline/jobs/branch','1','both',0,1.48919998537166975439e-04,0,0,0,NULL,1798951942.951,1798951930.93,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'{"quick":["\"before\"",{},[]]}','["first","SUCCESS",1,0.000086,null,null,1798951930.948]
','{"wait":"branch","ran":["before"]}');
INSERT INTO "ecluse_messages" VALUES(11,'01a2d9e40c5e62b9a819e6d367e7da27','jobs','retry',0,NULL,'f11e2a886512dccc81934dc344c2d574',NULL,'driven','PENDING','pipeline/jobs/retry','1','work',1,7.43300006433855742216e-05,0,0,0,NULL,1798951943.003,1798951930.975,NULL,NULL,NULL,'ConnectionError','{"type":"ConnectionError","message":"the warehouse is down","traceback":"Traceback (most recent call last):\n  File \"ecluse/pipelines/attempt.py\", line 107, in run\n    outcomes = await work(calls)\n               ^^^^^^^^^^^^^^^^^\n  File \"ecluse/pipelines/attempt.py\", line 124, in _single\n    self._passed(await handler.finish(returned) if handler.is_async else returned, call)\n                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^\n  File \"ecluse/pipelines/handler.py\", line 79, in finish\n    return await returned if inspect.isawaitable(returned) else returned\n           ^^^^^^^^^^^^^^\n  File \"tests/upgrades/app.py\", line 47, in work\n    raise ConnectionError(\"the warehouse is down\")\nConnectionError: the warehouse is down\n"}',NULL,NULL,NULL,NULL,'["first","SUCCESS",1,0.000076,null,null,1798951930.991]
["both","SUCCESS",1,0.000131,null,null,1798951930.995]
["sign-off","SKIPPED",1,0.000031,null,null,1798951931.0]
','{"wait":"retry","ran":["before","before","before"]}');
INSERT INTO "ecluse_messages" VALUES(12,'01a2d9e40c8b792e439e2c152fd39c36','jobs','dead-worker',0,NULL,'5c723eb8e6302fa628a252918ba6d95e',NULL,'driven','PENDING','pipeline/jobs/dead-worker','1','work',0,0.0,0,0,0,NULL,NULL,1798951931.02,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'["first","SUCCESS",1,0.000093,null,null,1798951931.033]
["both","SUCCESS",1,0.000118,null,null,1798951931.037]
["sign-off","SKIPPED",1,0.000031,null,null,1798951931.041]
','{"wait":"dead worker","ran":["before","before","before"]}');
INSERT INTO "ecluse_messages" VALUES(13,'01a2d9e40cb74939c27748b633639d7f','jobs','slot',0,NULL,'b58e9c658bb8012906c10fe82637abf1',NULL,'driven','PENDING','pipeline/jobs/slot','1','work',0,0.0,0,0,0,NULL,NULL,1798951931.063,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'["first","SUCCESS",1,0.000092,null,null,1798951931.077]
["both","SUCCESS",1,0.000144,null,null,1798951931.08]
["sign-off","SKIPPED",1,0.000025,null,null,1798951931.084]
','{"wait":"slot","ran":["before","before","before"]}');
INSERT INTO "ecluse_messages" VALUES(14,'01a2d9e40cea4ea47d2f3378e8936ec0','jobs','dispatcher',0,NULL,'281ae8d182962cc6557d3dda41de32df',NULL,'ready','PENDING',NULL,NULL,NULL,0,0.0,0,0,0,NULL,NULL,1798951931.114,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'','{"wait":"dispatcher","ran":[]}');
INSERT INTO "ecluse_messages" VALUES(15,'01a2d9e40cee55339e52253d21f5d4f4','jobs','callers-transaction',0,NULL,'03c3aa6b5ddd1f49c7ef54d2b1a5a587',NULL,'new','PENDING',NULL,NULL,NULL,0,0.0,0,0,0,NULL,NULL,1798951931.118,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'','{"wait":"caller''s transaction","ran":[]}');
CREATE TABLE ecluse_pipelines (
	name TEXT NOT NULL, 
	running BOOLEAN NOT NULL, 
	definition TEXT NOT NULL, 
	ledger TEXT NOT NULL, 
	CONSTRAINT ecluse_pipelines_pkey PRIMARY KEY (name)
);
INSERT INTO "ecluse_pipelines" VALUES('jobs',1,'{"description":"","enabled":true,"stages":[{"name":"first","kind":"stage","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"batch_size":null,"aliases":[],"enabled":true}},{"name":"both","kind":"parallel","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"batch_size":null,"aliases":[],"enabled":true}},{"name":"sign-off","kind":"approval","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"batch_size":null,"aliases":[],"enabled":true}},{"name":"work","kind":"stage","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":12.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"batch_size":null,"aliases":[],"enabled":true}},{"name":"last","kind":"stage","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"batch_size":null,"aliases":[],"enabled":true}}],"schedules":[]}','{"submitted":11,"ended":{"SUCCESS":{"count":1,"seconds":0.08699989318847656},"FAILURE":{"count":1,"seconds":0.024000167846679688},"CANCELLED":{"count":1,"seconds":0.042999982833862305}},"ended_by_period":{"119930128":3},"workflows":6,"part_filled_at":0.0,"paused":["last"],"plans":{"1":{"stages":["first","both","sign-off","work","last"],"approvals":["sign-off"]}},"stages":{"":{"held":{"blocked":1,"ready":1},"causes":{},"steps":{},"retries":0,"dead_letters":0,"abandoned":0,"calls":{"count":0,"seconds":0.0},"mean_seconds":null,"buckets":{},"next_call_at":0.0,"unattended_since":null},"first":{"held":{},"causes":{},"steps":{"SUCCESS":{"count":9,"seconds":0.0007635299989487976}},"retries":0,"dead_letters":0,"abandoned":0,"calls":{"count":9,"seconds":0.0007635299989487976},"mean_seconds":0.00008483666654986641,"buckets":{"-52":1,"-54":4,"-53":2,"-61":1,"-55":1},"next_call_at":0.0,"unattended_since":null},"both":{"held":{"driven":1},"causes":{},"steps":{"SUCCESS":{"count":8,"seconds":0.0010309899953426793}},"retries":0,"dead_letters":0,"abandoned":0,"calls":{"count":9,"seconds":0.0011799099938798463},"mean_seconds":0.00013110111043109404,"buckets":{"-50":1,"-51":4,"-52":3,"-55":1},"next_call_at":0.0,"unattended_since":null},"sign-off":{"held":{"awaiting":1},"causes":{},"steps":{"SKIPPED":{"count":7,"seconds":0.0002034899971476989}},"retries":0,"dead_letters":0,"abandoned":0,"calls":{"count":8,"seconds":0.00023333999706665054},"mean_seconds":0.000029167499633331324,"buckets":{"-59":1,"-60":3,"-61":2,"-58":1,"-68":1},"next_call_at":0.0,"unattended_since":null},"work":{"held":{"dead":1,"driven":3},"causes":{"PermanentError":1},"steps":{"SUCCESS":{"count":3,"seconds":0.0001878000002761837},"FAILURE":{"count":1,"seconds":0.00005824999971082434}},"retries":1,"dead_letters":1,"abandoned":0,"calls":{"count":5,"seconds":0.0003203800006303936},"mean_seconds":0.00006407600012607873,"buckets":{"-53":1,"-56":2,"-62":1,"-55":1},"next_call_at":0.0,"unattended_since":null},"last":{"held":{"driven":1},"causes":{},"steps":{"SUCCESS":{"count":1,"seconds":0.00009096000030694995}},"retries":0,"dead_letters":0,"abandoned":0,"calls":{"count":1,"seconds":0.00009096000030694995},"mean_seconds":0.00009096000030694995,"buckets":{"-54":1},"next_call_at":0.0,"unattended_since":null}},"claims":{"eb643553106bcb04":{"workflow_id":"pipeline/jobs/dead-worker","worker":"472c2b0729fe","stage":"work","names":["work"],"next":"last","seqs":[12],"slots":1,"wanted":1,"batch_size":1,"expires_at":1798951934.041,"in_workflow":1,"alone":false,"revoked":false}},"waiters":[{"stage":"work","worker":"472c2b0729fe","since":1798951931.088,"until":1798951933.589,"for_slot":true}]}');
INSERT INTO "ecluse_pipelines" VALUES('narrow',1,'{"description":"","enabled":true,"stages":[{"name":"first","kind":"stage","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"batch_size":null,"aliases":[],"enabled":true}},{"name":"last","kind":"stage","description":"","enabled":true,"options":{"concurrency":1,"queue_size":1,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"batch_size":null,"aliases":[],"enabled":true}}],"schedules":[]}','{"submitted":2,"ended":{},"ended_by_period":{},"workflows":2,"part_filled_at":0.0,"paused":["last"],"plans":{"1":{"stages":["first","last"],"approvals":[]}},"stages":{"":{"held":{},"causes":{},"steps":{},"retries":0,"dead_letters":0,"abandoned":0,"calls":{"count":0,"seconds":0.0},"mean_seconds":null,"buckets":{},"next_call_at":0.0,"unattended_since":null},"first":{"held":{"driven":1},"causes":{},"steps":{"SUCCESS":{"count":1,"seconds":0.0000895000011951197}},"retries":0,"dead_letters":0,"abandoned":0,"calls":{"count":1,"seconds":0.0000895000011951197},"mean_seconds":0.0000895000011951197,"buckets":{"-54":1},"next_call_at":0.0,"unattended_since":null},"last":{"held":{"driven":1},"causes":{},"steps":{},"retries":0,"dead_letters":0,"abandoned":0,"calls":{"count":0,"seconds":0.0},"mean_seconds":null,"buckets":{},"next_call_at":0.0,"unattended_since":null}},"claims":{},"waiters":[{"stage":"first","worker":"472c2b0729fe","since":1798951930.775,"until":1798951933.277,"for_slot":false}]}');
INSERT INTO "ecluse_pipelines" VALUES('ticks',1,'{"description":"","enabled":true,"stages":[{"name":"first","kind":"stage","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"batch_size":null,"aliases":[],"enabled":true}}],"schedules":["yearly"]}','{"submitted":1,"ended":{"SUCCESS":{"count":1,"seconds":0.05200004577636719}},"ended_by_period":{"119930128":1},"workflows":0,"part_filled_at":0.0,"paused":[],"plans":{"1":{"stages":["first"],"approvals":[]}},"stages":{"":{"held":{},"causes":{},"steps":{},"retries":0,"dead_letters":0,"abandoned":0,"calls":{"count":0,"seconds":0.0},"mean_seconds":null,"buckets":{},"next_call_at":0.0,"unattended_since":null},"first":{"held":{},"causes":{},"steps":{"SUCCESS":{"count":1,"seconds":0.0001216000000567874}},"retries":0,"dead_letters":0,"abandoned":0,"calls":{"count":1,"seconds":0.0001216000000567874},"mean_seconds":0.0001216000000567874,"buckets":{"-52":1},"next_call_at":0.0,"unattended_since":null}},"claims":{},"waiters":[]}');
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
CREATE TABLE ecluse_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT ecluse_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "ecluse_version" VALUES('0001');
CREATE TABLE ecluse_workers (
	id TEXT NOT NULL, 
	serves TEXT NOT NULL, 
	expires_at DOUBLE NOT NULL, 
	CONSTRAINT ecluse_workers_pkey PRIMARY KEY (id)
);
INSERT INTO "ecluse_workers" VALUES('472c2b0729fe','{"jobs":["first","both","sign-off","work","last"],"narrow":["first","last"],"ticks":["first"]}',1798951932.693);
CREATE TABLE ecluse_workflows (
	id TEXT NOT NULL, 
	pipeline TEXT NOT NULL, 
	execution_id TEXT NOT NULL, 
	"plan" TEXT NOT NULL, 
	created_at DOUBLE NOT NULL, 
	checked_at DOUBLE DEFAULT '0' NOT NULL, 
	nudges INTEGER DEFAULT '0' NOT NULL, 
	CONSTRAINT ecluse_workflows_pkey PRIMARY KEY (id)
);
INSERT INTO "ecluse_workflows" VALUES('pipeline/jobs/approval','jobs','approval','1',1798951930.62,0.0,0);
INSERT INTO "ecluse_workflows" VALUES('pipeline/narrow/stopped-stage','narrow','stopped-stage','1',1798951930.716,0.0,0);
INSERT INTO "ecluse_workflows" VALUES('pipeline/narrow/room','narrow','room','1',1798951930.765,0.0,0);
INSERT INTO "ecluse_workflows" VALUES('pipeline/jobs/woken','jobs','woken','1',1798951930.767,0.0,0);
INSERT INTO "ecluse_workflows" VALUES('pipeline/jobs/branch','jobs','branch','1',1798951930.939,0.0,0);
INSERT INTO "ecluse_workflows" VALUES('pipeline/jobs/retry','jobs','retry','1',1798951930.98,0.0,0);
INSERT INTO "ecluse_workflows" VALUES('pipeline/jobs/dead-worker','jobs','dead-worker','1',1798951931.023,0.0,0);
INSERT INTO "ecluse_workflows" VALUES('pipeline/jobs/slot','jobs','slot','1',1798951931.065,0.0,0);
CREATE TABLE workflow_absences (
	tenant_id TEXT NOT NULL, 
	person TEXT NOT NULL, 
	starts_at DATETIME NOT NULL, 
	ends_at DATETIME NOT NULL, 
	stand_in TEXT, 
	CONSTRAINT workflow_absences_pkey PRIMARY KEY (tenant_id, person)
);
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
	retired_at DATETIME, 
	CONSTRAINT workflow_definitions_pkey PRIMARY KEY (id)
);
INSERT INTO "workflow_definitions" VALUES('01a2d9e3-fb6a-7954-a59a-6ad7b9cb69d6','acme','manager',1,'E',NULL,0,1,'2027-01-03 04:52:06.635000',NULL);
INSERT INTO "workflow_definitions" VALUES('01a2d9e3-fb70-7bb3-a98b-5e166ec06b1b','acme','board',1,'E',NULL,0,1,'2027-01-03 04:52:06.641000',NULL);
INSERT INTO "workflow_definitions" VALUES('01a2d9e3-fb72-7b29-9a5e-4115411206f7','acme','two',1,'E',NULL,0,1,'2027-01-03 04:52:06.642000',NULL);
INSERT INTO "workflow_definitions" VALUES('01a2d9e3-fb74-7f82-a73d-116ae703c68e','acme','deadline',1,'E',NULL,0,1,'2027-01-03 04:52:06.645000',NULL);
INSERT INTO "workflow_definitions" VALUES('01a2d9e3-fb76-7c75-9fd7-a17bd865451c','acme','reminder',1,'E',NULL,0,1,'2027-01-03 04:52:06.647000',NULL);
INSERT INTO "workflow_definitions" VALUES('01a2d9e3-fb78-770a-9239-8cc4593996f4','acme','legal',1,'E',NULL,0,1,'2027-01-03 04:52:06.648000',NULL);
CREATE TABLE workflow_departments (
	tenant_id TEXT NOT NULL, 
	id TEXT NOT NULL, 
	profile TEXT NOT NULL, 
	CONSTRAINT workflow_departments_pkey PRIMARY KEY (tenant_id, id)
);
CREATE TABLE workflow_directories (
	tenant_id TEXT NOT NULL, 
	revision TEXT NOT NULL, 
	calendar TEXT, 
	review_at DOUBLE, 
	CONSTRAINT workflow_directories_pkey PRIMARY KEY (tenant_id)
);
INSERT INTO "workflow_directories" VALUES('acme','01a2d9e4-09c2-700c-b0c4-ced6d0086f56',NULL,NULL);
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
INSERT INTO "workflow_events" VALUES('acme',1,'01a2d9e4-0242-7fd8-a733-0ae600fdc7da','approval.started','2027-01-03 04:52:08.386000','ana',NULL,'{"entity_type":"E","entity_id":"own directory","status":"PENDING","step":null,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',2,'01a2d9e4-0242-7fd8-a733-0ae600fdc7da','step.assigned','2027-01-03 04:52:08.444000',NULL,NULL,'{"entity_type":"E","entity_id":"own directory","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":["bob"],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',3,'01a2d9e4-0242-7fd8-a733-0ae600fdc7da','step.approved','2027-01-03 04:52:08.476000','bob',NULL,'{"entity_type":"E","entity_id":"own directory","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":["bob"],"reason":null,"action_id":"01a2d9e4-029c-7c78-b7c4-471489ad22af","refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',4,'01a2d9e4-0242-7fd8-a733-0ae600fdc7da','step.assigned','2027-01-03 04:52:08.512000',NULL,NULL,'{"entity_type":"E","entity_id":"own directory","status":"IN_PROGRESS","step":2,"on_behalf_of":null,"to":null,"assignees":["hana"],"approved_by":["bob"],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',5,'01a2d9e4-0782-7f42-9cc7-d33aadc57a89','approval.started','2027-01-03 04:52:09.730000','ana',NULL,'{"entity_type":"E","entity_id":"closed","status":"PENDING","step":null,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',6,'01a2d9e4-0782-7f42-9cc7-d33aadc57a89','step.assigned','2027-01-03 04:52:09.758000',NULL,NULL,'{"entity_type":"E","entity_id":"closed","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":["bob"],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',7,'01a2d9e4-0782-7f42-9cc7-d33aadc57a89','step.rejected','2027-01-03 04:52:09.781000','bob',NULL,'{"entity_type":"E","entity_id":"closed","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":"01a2d9e4-07b5-7a37-8740-e6a73a96c6dc","refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',8,'01a2d9e4-0782-7f42-9cc7-d33aadc57a89','approval.closed','2027-01-03 04:52:09.807000','bob',NULL,'{"entity_type":"E","entity_id":"closed","status":"REJECTED","step":1,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":"bob rejected step 1 (Direct_Manager)","action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',9,'01a2d9e4-07d9-7d2d-87e0-46304667254b','approval.started','2027-01-03 04:52:09.817000','ana',NULL,'{"entity_type":"E","entity_id":"person","status":"PENDING","step":null,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',10,'01a2d9e4-07d9-7d2d-87e0-46304667254b','step.assigned','2027-01-03 04:52:09.841000',NULL,NULL,'{"entity_type":"E","entity_id":"person","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":["bob"],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',11,'01a2d9e4-0808-7cb3-a290-e2541a72f475','approval.started','2027-01-03 04:52:09.864000','ana',NULL,'{"entity_type":"E","entity_id":"reminder","status":"PENDING","step":null,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',12,'01a2d9e4-0808-7cb3-a290-e2541a72f475','step.assigned','2027-01-03 04:52:09.883000',NULL,NULL,'{"entity_type":"E","entity_id":"reminder","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":["bob"],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',13,'01a2d9e4-0821-77c7-8e32-315a8211fb8c','approval.started','2027-01-03 04:52:09.888000','ana',NULL,'{"entity_type":"E","entity_id":"quorum","status":"PENDING","step":null,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',14,'01a2d9e4-0821-77c7-8e32-315a8211fb8c','step.assigned','2027-01-03 04:52:09.916000',NULL,NULL,'{"entity_type":"E","entity_id":"quorum","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":["b1","b2","b3"],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',15,'01a2d9e4-0821-77c7-8e32-315a8211fb8c','step.voted','2027-01-03 04:52:09.934000','b1',NULL,'{"entity_type":"E","entity_id":"quorum","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":"01a2d9e4-084e-76f1-b272-9f8aab726948","refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',16,'01a2d9e4-085f-7a62-ade7-261c4ec77426','approval.started','2027-01-03 04:52:09.951000','ana',NULL,'{"entity_type":"E","entity_id":"delegate","status":"PENDING","step":null,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',17,'01a2d9e4-085f-7a62-ade7-261c4ec77426','step.assigned','2027-01-03 04:52:09.976000',NULL,NULL,'{"entity_type":"E","entity_id":"delegate","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":["bob"],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',18,'01a2d9e4-085f-7a62-ade7-261c4ec77426','step.delegated','2027-01-03 04:52:09.995000','bob',NULL,'{"entity_type":"E","entity_id":"delegate","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":"eve","assignees":[],"approved_by":[],"reason":null,"action_id":"01a2d9e4-088b-7bde-ac73-5e2712d1d67d","refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',19,'01a2d9e4-085f-7a62-ade7-261c4ec77426','step.assigned','2027-01-03 04:52:10.006000',NULL,NULL,'{"entity_type":"E","entity_id":"delegate","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":["eve"],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',20,'01a2d9e4-089c-7e3f-a8fc-a5f750e7161a','approval.started','2027-01-03 04:52:10.012000','ana',NULL,'{"entity_type":"E","entity_id":"signalled","status":"PENDING","step":null,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',21,'01a2d9e4-089c-7e3f-a8fc-a5f750e7161a','step.assigned','2027-01-03 04:52:10.084000',NULL,NULL,'{"entity_type":"E","entity_id":"signalled","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":["bob"],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',22,'01a2d9e4-089c-7e3f-a8fc-a5f750e7161a','step.approved','2027-01-03 04:52:10.138000','bob',NULL,'{"entity_type":"E","entity_id":"signalled","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":["bob"],"reason":null,"action_id":"7e4e4f2a-2c91-4e5a-a04c-990343643f11","refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',23,'01a2d9e4-089c-7e3f-a8fc-a5f750e7161a','step.assigned','2027-01-03 04:52:10.138000',NULL,NULL,'{"entity_type":"E","entity_id":"signalled","status":"IN_PROGRESS","step":2,"on_behalf_of":null,"to":null,"assignees":["hana"],"approved_by":["bob"],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',24,'01a2d9e4-092f-7119-80f1-b309d4f365ff','approval.started','2027-01-03 04:52:10.158000','ana',NULL,'{"entity_type":"E","entity_id":"nobody eligible","status":"PENDING","step":null,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',25,'01a2d9e4-092f-7119-80f1-b309d4f365ff','step.assigned','2027-01-03 04:52:10.293000',NULL,NULL,'{"entity_type":"E","entity_id":"nobody eligible","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":["lea"],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',26,'01a2d9e4-092f-7119-80f1-b309d4f365ff','step.unassigned','2027-01-03 04:52:10.504000',NULL,NULL,'{"entity_type":"E","entity_id":"nobody eligible","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":"nobody is eligible: role LEGAL (lea is inactive)","action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',27,'01a2d9e4-0b0b-7c1d-8ae4-6c996a283169','approval.started','2027-01-03 04:52:10.635000','ana',NULL,'{"entity_type":"E","entity_id":"01a2d9e40af37094d893afd953f02d43","status":"PENDING","step":null,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',28,'01a2d9e4-0b0b-7c1d-8ae4-6c996a283169','step.assigned','2027-01-03 04:52:10.712000',NULL,NULL,'{"entity_type":"E","entity_id":"01a2d9e40af37094d893afd953f02d43","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":["bob"],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',29,'01a2d9e4-0bb4-72cf-ab9c-db92d804afc4','approval.started','2027-01-03 04:52:10.803000','ana',NULL,'{"entity_type":"E","entity_id":"deadline","status":"PENDING","step":null,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',30,'01a2d9e4-0bb4-72cf-ab9c-db92d804afc4','step.assigned','2027-01-03 04:52:10.922000',NULL,NULL,'{"entity_type":"E","entity_id":"deadline","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":["bob"],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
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
	checked_at DOUBLE NOT NULL, 
	CONSTRAINT workflow_instances_pkey PRIMARY KEY (id)
);
INSERT INTO "workflow_instances" VALUES('01a2d9e4-0242-7fd8-a733-0ae600fdc7da','acme','01a2d9e3-fb72-7b29-9a5e-4115411206f7','E','own directory','ana','ana',NULL,'{}','IN_PROGRESS',2,NULL,0,0,'2027-01-03 04:52:08.386000',NULL,4,NULL,NULL,1798951928.386);
INSERT INTO "workflow_instances" VALUES('01a2d9e4-0782-7f42-9cc7-d33aadc57a89','acme','01a2d9e3-fb6a-7954-a59a-6ad7b9cb69d6','E','closed','ana','ana',NULL,'{}','REJECTED',NULL,NULL,0,0,'2027-01-03 04:52:09.730000','2027-01-03 04:52:09.807000',4,NULL,NULL,1798951929.73);
INSERT INTO "workflow_instances" VALUES('01a2d9e4-07d9-7d2d-87e0-46304667254b','acme','01a2d9e3-fb6a-7954-a59a-6ad7b9cb69d6','E','person','ana','ana',NULL,'{}','IN_PROGRESS',1,NULL,0,0,'2027-01-03 04:52:09.817000',NULL,2,NULL,NULL,1798951929.817);
INSERT INTO "workflow_instances" VALUES('01a2d9e4-0808-7cb3-a290-e2541a72f475','acme','01a2d9e3-fb76-7c75-9fd7-a17bd865451c','E','reminder','ana','ana',NULL,'{}','IN_PROGRESS',1,NULL,0,0,'2027-01-03 04:52:09.864000',NULL,2,NULL,NULL,1798951929.864);
INSERT INTO "workflow_instances" VALUES('01a2d9e4-0821-77c7-8e32-315a8211fb8c','acme','01a2d9e3-fb70-7bb3-a98b-5e166ec06b1b','E','quorum','ana','ana',NULL,'{}','IN_PROGRESS',1,NULL,0,0,'2027-01-03 04:52:09.888000',NULL,3,NULL,NULL,1798951929.888);
INSERT INTO "workflow_instances" VALUES('01a2d9e4-085f-7a62-ade7-261c4ec77426','acme','01a2d9e3-fb6a-7954-a59a-6ad7b9cb69d6','E','delegate','ana','ana',NULL,'{}','IN_PROGRESS',1,NULL,0,0,'2027-01-03 04:52:09.951000',NULL,4,NULL,NULL,1798951929.951);
INSERT INTO "workflow_instances" VALUES('01a2d9e4-089c-7e3f-a8fc-a5f750e7161a','acme','01a2d9e3-fb72-7b29-9a5e-4115411206f7','E','signalled','ana','ana',NULL,'{}','IN_PROGRESS',2,NULL,0,0,'2027-01-03 04:52:10.012000',NULL,4,NULL,NULL,1798951930.012);
INSERT INTO "workflow_instances" VALUES('01a2d9e4-092f-7119-80f1-b309d4f365ff','acme','01a2d9e3-fb78-770a-9239-8cc4593996f4','E','nobody eligible','ana','ana',NULL,'{}','IN_PROGRESS',1,NULL,1,1,'2027-01-03 04:52:10.158000',NULL,3,NULL,NULL,1798951930.158);
INSERT INTO "workflow_instances" VALUES('01a2d9e4-0b0b-7c1d-8ae4-6c996a283169','acme','01a2d9e3-fb6a-7954-a59a-6ad7b9cb69d6','E','01a2d9e40af37094d893afd953f02d43','ana','ana',NULL,'{}','IN_PROGRESS',1,NULL,0,0,'2027-01-03 04:52:10.635000',NULL,2,NULL,NULL,1798951930.635);
INSERT INTO "workflow_instances" VALUES('01a2d9e4-0bb4-72cf-ab9c-db92d804afc4','acme','01a2d9e3-fb74-7f82-a73d-116ae703c68e','E','deadline','ana','ana',NULL,'{}','IN_PROGRESS',1,'2027-01-03 04:52:22.922000',0,0,'2027-01-03 04:52:10.803000',NULL,2,NULL,NULL,1798951930.803);
INSERT INTO "workflow_instances" VALUES('01a2d9e4-0cf0-7c73-b7e2-e46f74e220f0','acme','01a2d9e3-fb6a-7954-a59a-6ad7b9cb69d6','E','stored decision','ana','ana',NULL,'{}','PENDING',1,NULL,0,0,'2027-01-03 04:52:11.120000',NULL,0,'[{"id":"01a2d9e4-0cf2-7edf-bc20-e506c5c2b089","at":"2027-01-03T04:52:11.122000Z","verb":"approve","actor":"bob","step":1,"comment":null,"to":null,"from_":null}]',1798951933.122,1798951931.12);
INSERT INTO "workflow_instances" VALUES('01a2d9e4-0cf9-73f2-a477-b1a52539d518','acme','01a2d9e3-fb6a-7954-a59a-6ad7b9cb69d6','E','unstarted','ana','ana',NULL,'{}','PENDING',1,NULL,0,0,'2027-01-03 04:52:11.128000',NULL,0,NULL,1798951931.128,1798951931.128);
CREATE TABLE workflow_participants (
	tenant_id TEXT NOT NULL, 
	person TEXT NOT NULL, 
	instance_id TEXT NOT NULL, 
	step INTEGER, 
	urgency BIGINT, 
	CONSTRAINT workflow_participants_pkey PRIMARY KEY (tenant_id, person, instance_id)
);
INSERT INTO "workflow_participants" VALUES('acme','ana','01a2d9e4-0242-7fd8-a733-0ae600fdc7da',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','bob','01a2d9e4-0242-7fd8-a733-0ae600fdc7da',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','hana','01a2d9e4-0242-7fd8-a733-0ae600fdc7da',2,101798951928512000);
INSERT INTO "workflow_participants" VALUES('acme','ana','01a2d9e4-0782-7f42-9cc7-d33aadc57a89',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','bob','01a2d9e4-0782-7f42-9cc7-d33aadc57a89',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','ana','01a2d9e4-07d9-7d2d-87e0-46304667254b',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','bob','01a2d9e4-07d9-7d2d-87e0-46304667254b',1,101798951929841000);
INSERT INTO "workflow_participants" VALUES('acme','ana','01a2d9e4-0808-7cb3-a290-e2541a72f475',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','bob','01a2d9e4-0808-7cb3-a290-e2541a72f475',1,101798951929883000);
INSERT INTO "workflow_participants" VALUES('acme','ana','01a2d9e4-0821-77c7-8e32-315a8211fb8c',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','b1','01a2d9e4-0821-77c7-8e32-315a8211fb8c',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','b2','01a2d9e4-0821-77c7-8e32-315a8211fb8c',1,101798951929916000);
INSERT INTO "workflow_participants" VALUES('acme','b3','01a2d9e4-0821-77c7-8e32-315a8211fb8c',1,101798951929916000);
INSERT INTO "workflow_participants" VALUES('acme','ana','01a2d9e4-085f-7a62-ade7-261c4ec77426',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','bob','01a2d9e4-085f-7a62-ade7-261c4ec77426',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','eve','01a2d9e4-085f-7a62-ade7-261c4ec77426',1,101798951929976000);
INSERT INTO "workflow_participants" VALUES('acme','ana','01a2d9e4-089c-7e3f-a8fc-a5f750e7161a',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','bob','01a2d9e4-089c-7e3f-a8fc-a5f750e7161a',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','hana','01a2d9e4-089c-7e3f-a8fc-a5f750e7161a',2,101798951930138000);
INSERT INTO "workflow_participants" VALUES('acme','ana','01a2d9e4-092f-7119-80f1-b309d4f365ff',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','lea','01a2d9e4-092f-7119-80f1-b309d4f365ff',1,NULL);
INSERT INTO "workflow_participants" VALUES('acme','ana','01a2d9e4-0b0b-7c1d-8ae4-6c996a283169',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','bob','01a2d9e4-0b0b-7c1d-8ae4-6c996a283169',1,101798951930712000);
INSERT INTO "workflow_participants" VALUES('acme','ana','01a2d9e4-0bb4-72cf-ab9c-db92d804afc4',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','bob','01a2d9e4-0bb4-72cf-ab9c-db92d804afc4',1,1798951942922000);
INSERT INTO "workflow_participants" VALUES('acme','ana','01a2d9e4-0cf0-7c73-b7e2-e46f74e220f0',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','ana','01a2d9e4-0cf9-73f2-a477-b1a52539d518',NULL,NULL);
CREATE TABLE workflow_people (
	tenant_id TEXT NOT NULL, 
	id TEXT NOT NULL, 
	profile TEXT NOT NULL, 
	CONSTRAINT workflow_people_pkey PRIMARY KEY (tenant_id, id)
);
INSERT INTO "workflow_people" VALUES('acme','ana','{"name":"Ana","email":"ana@example.com","manager":"bob","department":"ops","roles":[],"active":true,"id":"ana"}');
INSERT INTO "workflow_people" VALUES('acme','bob','{"name":"Bob","email":"bob@example.com","manager":"cleo","department":"ops","roles":[],"active":true,"id":"bob"}');
INSERT INTO "workflow_people" VALUES('acme','cleo','{"name":null,"email":null,"manager":null,"department":null,"roles":[],"active":true,"id":"cleo"}');
INSERT INTO "workflow_people" VALUES('acme','dan','{"name":null,"email":null,"manager":null,"department":null,"roles":[],"active":true,"id":"dan"}');
INSERT INTO "workflow_people" VALUES('acme','eve','{"name":null,"email":null,"manager":null,"department":null,"roles":[],"active":true,"id":"eve"}');
INSERT INTO "workflow_people" VALUES('acme','hana','{"name":null,"email":null,"manager":null,"department":null,"roles":["HR_MANAGER"],"active":true,"id":"hana"}');
INSERT INTO "workflow_people" VALUES('acme','root','{"name":null,"email":null,"manager":null,"department":null,"roles":["WORKFLOW_ADMIN"],"active":true,"id":"root"}');
INSERT INTO "workflow_people" VALUES('acme','b1','{"name":null,"email":null,"manager":null,"department":null,"roles":["BOARD"],"active":true,"id":"b1"}');
INSERT INTO "workflow_people" VALUES('acme','b2','{"name":null,"email":null,"manager":null,"department":null,"roles":["BOARD"],"active":true,"id":"b2"}');
INSERT INTO "workflow_people" VALUES('acme','b3','{"name":null,"email":null,"manager":null,"department":null,"roles":["BOARD"],"active":true,"id":"b3"}');
INSERT INTO "workflow_people" VALUES('acme','lea','{"name":null,"email":null,"manager":null,"department":null,"roles":["LEGAL"],"active":false,"id":"lea"}');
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
INSERT INTO "workflow_step_definitions" VALUES('01a2d9e3-fb6a-7954-a59a-6ad7b9cb69d6',1,'Direct_Manager','DIRECT_MANAGER',0,'STOP','{}');
INSERT INTO "workflow_step_definitions" VALUES('01a2d9e3-fb70-7bb3-a98b-5e166ec06b1b',1,'Role','ROLE',0,'STOP','{"role":"BOARD","quorum":2}');
INSERT INTO "workflow_step_definitions" VALUES('01a2d9e3-fb72-7b29-9a5e-4115411206f7',1,'Direct_Manager','DIRECT_MANAGER',0,'STOP','{}');
INSERT INTO "workflow_step_definitions" VALUES('01a2d9e3-fb72-7b29-9a5e-4115411206f7',2,'Hr_Manager','HR_MANAGER',0,'STOP','{}');
INSERT INTO "workflow_step_definitions" VALUES('01a2d9e3-fb74-7f82-a73d-116ae703c68e',1,'Direct_Manager','DIRECT_MANAGER',0,'STOP','{"due_in":"PT12S"}');
INSERT INTO "workflow_step_definitions" VALUES('01a2d9e3-fb76-7c75-9fd7-a17bd865451c',1,'Direct_Manager','DIRECT_MANAGER',0,'STOP','{"remind_every":"P30D"}');
INSERT INTO "workflow_step_definitions" VALUES('01a2d9e3-fb78-770a-9239-8cc4593996f4',1,'Legal','ROLE',0,'STOP','{"role":"LEGAL"}');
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
INSERT INTO "workflow_step_instances" VALUES('01a2d9e4-0242-7fd8-a733-0ae600fdc7da',1,'Direct_Manager','APPROVED','2027-01-03 04:52:08.444000',NULL,'bob','2027-01-03 04:52:08.476000',NULL,'{"assignees":["bob"],"votes":[{"actor":"bob","seat":"bob","at":"2027-01-03T04:52:08.476000Z"}]}');
INSERT INTO "workflow_step_instances" VALUES('01a2d9e4-0242-7fd8-a733-0ae600fdc7da',2,'Hr_Manager','PENDING','2027-01-03 04:52:08.512000',NULL,NULL,NULL,NULL,'{"assignees":["hana"]}');
INSERT INTO "workflow_step_instances" VALUES('01a2d9e4-0782-7f42-9cc7-d33aadc57a89',1,'Direct_Manager','REJECTED','2027-01-03 04:52:09.758000',NULL,'bob','2027-01-03 04:52:09.781000',NULL,'{"assignees":["bob"]}');
INSERT INTO "workflow_step_instances" VALUES('01a2d9e4-07d9-7d2d-87e0-46304667254b',1,'Direct_Manager','PENDING','2027-01-03 04:52:09.841000',NULL,NULL,NULL,NULL,'{"assignees":["bob"]}');
INSERT INTO "workflow_step_instances" VALUES('01a2d9e4-0808-7cb3-a290-e2541a72f475',1,'Direct_Manager','PENDING','2027-01-03 04:52:09.883000',NULL,NULL,NULL,NULL,'{"assignees":["bob"],"remind_at":"2027-02-02T04:52:09.883000Z"}');
INSERT INTO "workflow_step_instances" VALUES('01a2d9e4-0821-77c7-8e32-315a8211fb8c',1,'Role','PENDING','2027-01-03 04:52:09.916000',NULL,NULL,NULL,NULL,'{"assignees":["b2","b3"],"votes":[{"actor":"b1","seat":"b1","at":"2027-01-03T04:52:09.934000Z"}]}');
INSERT INTO "workflow_step_instances" VALUES('01a2d9e4-085f-7a62-ade7-261c4ec77426',1,'Direct_Manager','PENDING','2027-01-03 04:52:09.976000',NULL,NULL,NULL,NULL,'{"assignees":["eve"],"delegations":{"bob":"eve"},"delegated_whole":true}');
INSERT INTO "workflow_step_instances" VALUES('01a2d9e4-089c-7e3f-a8fc-a5f750e7161a',1,'Direct_Manager','APPROVED','2027-01-03 04:52:10.084000',NULL,'bob','2027-01-03 04:52:10.138000',NULL,'{"assignees":["bob"],"votes":[{"actor":"bob","seat":"bob","at":"2027-01-03T04:52:10.138000Z"}]}');
INSERT INTO "workflow_step_instances" VALUES('01a2d9e4-089c-7e3f-a8fc-a5f750e7161a',2,'Hr_Manager','PENDING','2027-01-03 04:52:10.138000',NULL,NULL,NULL,NULL,'{"assignees":["hana"]}');
INSERT INTO "workflow_step_instances" VALUES('01a2d9e4-092f-7119-80f1-b309d4f365ff',1,'Legal','PENDING','2027-01-03 04:52:10.293000',NULL,NULL,NULL,NULL,'{"reason":"nobody is eligible: role LEGAL (lea is inactive)","awaited":["lea"]}');
INSERT INTO "workflow_step_instances" VALUES('01a2d9e4-0b0b-7c1d-8ae4-6c996a283169',1,'Direct_Manager','PENDING','2027-01-03 04:52:10.712000',NULL,NULL,NULL,NULL,'{"assignees":["bob"]}');
INSERT INTO "workflow_step_instances" VALUES('01a2d9e4-0bb4-72cf-ab9c-db92d804afc4',1,'Direct_Manager','PENDING','2027-01-03 04:52:10.922000','2027-01-03 04:52:22.922000',NULL,NULL,NULL,'{"assignees":["bob"]}');
INSERT INTO "workflow_step_instances" VALUES('01a2d9e4-0cf0-7c73-b7e2-e46f74e220f0',1,'Direct_Manager','PENDING',NULL,NULL,NULL,NULL,NULL,'{}');
INSERT INTO "workflow_step_instances" VALUES('01a2d9e4-0cf9-73f2-a477-b1a52539d518',1,'Direct_Manager','PENDING',NULL,NULL,NULL,NULL,NULL,'{}');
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
INSERT INTO "workflow_subscriptions" VALUES('ecluse:pipelines','acme',30,0,NULL,1798951930.984,'01a2d9e4-0c67-71ff-a51c-c3a78ba9160d');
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
	within_2592000 BIGINT DEFAULT '0' NOT NULL, 
	CONSTRAINT workflow_totals_pkey PRIMARY KEY (tenant_id)
);
INSERT INTO "workflow_totals" VALUES('acme',30,9,3,109,3,3,3,3,3,3,3,3);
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
CREATE INDEX ecluse_messages_by_cause ON ecluse_messages (pipeline, failed_stage, error_type, seq) WHERE failed_stage IS NOT NULL;
CREATE UNIQUE INDEX ecluse_messages_by_dedupe_key ON ecluse_messages (pipeline, dedupe_key) WHERE dedupe_key IS NOT NULL;
CREATE INDEX ecluse_messages_by_end ON ecluse_messages (finished_at) WHERE place = 'done';
CREATE UNIQUE INDEX ecluse_messages_by_execution ON ecluse_messages (pipeline, execution_id, position) WHERE execution_id IS NOT NULL;
CREATE INDEX ecluse_messages_by_ordering_key ON ecluse_messages (pipeline, ordering_key, seq) WHERE ordering_key IS NOT NULL AND place <> 'done';
CREATE INDEX ecluse_messages_by_place ON ecluse_messages (pipeline, place, seq) WHERE place <> 'done';
CREATE INDEX ecluse_messages_by_workflow ON ecluse_messages (workflow_id) WHERE workflow_id IS NOT NULL;
CREATE INDEX ecluse_sessions_by_expiry ON ecluse_sessions (expires_at);
CREATE INDEX ecluse_workflows_by_check ON ecluse_workflows (checked_at);
CREATE INDEX ecluse_workflows_nudged ON ecluse_workflows (pipeline) WHERE nudges > 0;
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
CREATE INDEX workflow_instances_to_wake ON workflow_instances (wake_at) WHERE wake_at IS NOT NULL;
CREATE INDEX workflow_participants_inbox ON workflow_participants (tenant_id, person, urgency, instance_id) WHERE step IS NOT NULL;
CREATE INDEX workflow_roles_holders ON workflow_roles (tenant_id, role, person);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('ecluse_messages',15);
COMMIT;
