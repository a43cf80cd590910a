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
INSERT INTO "ecluse_hints" VALUES(1,'f237822c72fa4c06a5ca1ff316b0ce2a
directory');
INSERT INTO "ecluse_hints" VALUES(2,'f237822c72fa4c06a5ca1ff316b0ce2a
approvals');
INSERT INTO "ecluse_hints" VALUES(3,'f530b22163b2472191fa54f6b2c15a5d
approval-events
approval/01a2d989-b775-7a29-82db-77db0568f46f');
INSERT INTO "ecluse_hints" VALUES(4,'f530b22163b2472191fa54f6b2c15a5d
approval-events
approval/01a2d989-b775-7a29-82db-77db0568f46f');
INSERT INTO "ecluse_hints" VALUES(5,'f237822c72fa4c06a5ca1ff316b0ce2a
approvals');
INSERT INTO "ecluse_hints" VALUES(6,'451ac82aac0b4685843f4f2593c4e154
approval-events
approval/01a2d989-c266-7a0f-9473-6b6eb2ae89b4');
INSERT INTO "ecluse_hints" VALUES(7,'451ac82aac0b4685843f4f2593c4e154
ready/ticks');
INSERT INTO "ecluse_hints" VALUES(8,'451ac82aac0b4685843f4f2593c4e154
approval-events
approval/01a2d989-c266-7a0f-9473-6b6eb2ae89b4');
INSERT INTO "ecluse_hints" VALUES(9,'f237822c72fa4c06a5ca1ff316b0ce2a
approvals');
INSERT INTO "ecluse_hints" VALUES(10,'451ac82aac0b4685843f4f2593c4e154
approval-events
approval/01a2d989-c371-7320-b0ea-1f435bff0a4d');
INSERT INTO "ecluse_hints" VALUES(11,'451ac82aac0b4685843f4f2593c4e154
ended/01a2d989c34913192fff09222f36cea3');
INSERT INTO "ecluse_hints" VALUES(12,'f237822c72fa4c06a5ca1ff316b0ce2a
approvals');
INSERT INTO "ecluse_hints" VALUES(13,'451ac82aac0b4685843f4f2593c4e154
approval/01a2d989-c3e3-7eec-a83c-5e70bd7e7e9f
approval-events');
INSERT INTO "ecluse_hints" VALUES(14,'f237822c72fa4c06a5ca1ff316b0ce2a
approvals');
INSERT INTO "ecluse_hints" VALUES(15,'451ac82aac0b4685843f4f2593c4e154
approval/01a2d989-c433-7026-b107-babda4d8821b
approval-events');
INSERT INTO "ecluse_hints" VALUES(16,'451ac82aac0b4685843f4f2593c4e154
approval/01a2d989-c433-7026-b107-babda4d8821b
approval-events');
INSERT INTO "ecluse_hints" VALUES(17,'f237822c72fa4c06a5ca1ff316b0ce2a
approvals');
INSERT INTO "ecluse_hints" VALUES(18,'451ac82aac0b4685843f4f2593c4e154
approval/01a2d989-c4c0-7c32-a2b7-802657107175
approval-events');
INSERT INTO "ecluse_hints" VALUES(19,'451ac82aac0b4685843f4f2593c4e154
approval/01a2d989-c4c0-7c32-a2b7-802657107175
approval-events');
INSERT INTO "ecluse_hints" VALUES(20,'f237822c72fa4c06a5ca1ff316b0ce2a
approvals');
INSERT INTO "ecluse_hints" VALUES(21,'451ac82aac0b4685843f4f2593c4e154
approval-events
approval/01a2d989-c52c-7fbe-a5f8-576246a62741');
INSERT INTO "ecluse_hints" VALUES(22,'451ac82aac0b4685843f4f2593c4e154
approval-events
approval/01a2d989-c52c-7fbe-a5f8-576246a62741');
INSERT INTO "ecluse_hints" VALUES(23,'f237822c72fa4c06a5ca1ff316b0ce2a
approvals');
INSERT INTO "ecluse_hints" VALUES(24,'451ac82aac0b4685843f4f2593c4e154
approval/01a2d989-c5fd-7676-af66-6fdd9873b467
approval-events');
INSERT INTO "ecluse_hints" VALUES(25,'f237822c72fa4c06a5ca1ff316b0ce2a
directory');
INSERT INTO "ecluse_hints" VALUES(26,'451ac82aac0b4685843f4f2593c4e154
approvals');
INSERT INTO "ecluse_hints" VALUES(27,'451ac82aac0b4685843f4f2593c4e154
approval/01a2d989-c5fd-7676-af66-6fdd9873b467
approval-events');
INSERT INTO "ecluse_hints" VALUES(28,'f237822c72fa4c06a5ca1ff316b0ce2a
ready/jobs');
INSERT INTO "ecluse_hints" VALUES(29,'451ac82aac0b4685843f4f2593c4e154
ended/01a2d989c6a429a8692f6c9383090195');
INSERT INTO "ecluse_hints" VALUES(30,'f237822c72fa4c06a5ca1ff316b0ce2a
ready/jobs');
INSERT INTO "ecluse_hints" VALUES(31,'451ac82aac0b4685843f4f2593c4e154
approvals');
INSERT INTO "ecluse_hints" VALUES(32,'f237822c72fa4c06a5ca1ff316b0ce2a
ready/jobs');
INSERT INTO "ecluse_hints" VALUES(33,'451ac82aac0b4685843f4f2593c4e154
approval/01a2d989-c855-7967-af35-0ec27cfab16f
approval-events');
INSERT INTO "ecluse_hints" VALUES(34,'451ac82aac0b4685843f4f2593c4e154
ended/01a2d989c86f2b7f93b0b535e8cdbfaa');
INSERT INTO "ecluse_hints" VALUES(35,'f237822c72fa4c06a5ca1ff316b0ce2a
ready/jobs');
INSERT INTO "ecluse_hints" VALUES(36,'f237822c72fa4c06a5ca1ff316b0ce2a
ready/narrow
control/narrow
freed/narrow');
INSERT INTO "ecluse_hints" VALUES(37,'f237822c72fa4c06a5ca1ff316b0ce2a
ready/narrow');
INSERT INTO "ecluse_hints" VALUES(38,'451ac82aac0b4685843f4f2593c4e154
freed/narrow');
INSERT INTO "ecluse_hints" VALUES(39,'451ac82aac0b4685843f4f2593c4e154
freed/narrow');
INSERT INTO "ecluse_hints" VALUES(40,'f237822c72fa4c06a5ca1ff316b0ce2a
ready/narrow');
INSERT INTO "ecluse_hints" VALUES(41,'f237822c72fa4c06a5ca1ff316b0ce2a
ready/jobs
freed/jobs
control/jobs');
INSERT INTO "ecluse_hints" VALUES(42,'f237822c72fa4c06a5ca1ff316b0ce2a
ready/jobs');
INSERT INTO "ecluse_hints" VALUES(43,'451ac82aac0b4685843f4f2593c4e154
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(44,'451ac82aac0b4685843f4f2593c4e154
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(45,'451ac82aac0b4685843f4f2593c4e154
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(46,'451ac82aac0b4685843f4f2593c4e154
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(47,'451ac82aac0b4685843f4f2593c4e154
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(48,'451ac82aac0b4685843f4f2593c4e154
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(49,'451ac82aac0b4685843f4f2593c4e154
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(50,'451ac82aac0b4685843f4f2593c4e154
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(51,'f237822c72fa4c06a5ca1ff316b0ce2a
nudged
freed/jobs
ended/01a2d989c97f4598f5c65d4ae1cc261c
ready/jobs
control/jobs');
INSERT INTO "ecluse_hints" VALUES(52,'f237822c72fa4c06a5ca1ff316b0ce2a
approvals');
INSERT INTO "ecluse_hints" VALUES(53,'451ac82aac0b4685843f4f2593c4e154
approval/01a2d989-ca0a-7c9f-99c9-03db1a3ebc96
approval-events');
INSERT INTO "ecluse_hints" VALUES(54,'f237822c72fa4c06a5ca1ff316b0ce2a
ready/jobs');
INSERT INTO "ecluse_hints" VALUES(55,'451ac82aac0b4685843f4f2593c4e154
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(56,'451ac82aac0b4685843f4f2593c4e154
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(57,'451ac82aac0b4685843f4f2593c4e154
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(58,'451ac82aac0b4685843f4f2593c4e154
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(59,'f237822c72fa4c06a5ca1ff316b0ce2a
ready/jobs');
INSERT INTO "ecluse_hints" VALUES(60,'451ac82aac0b4685843f4f2593c4e154
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(61,'451ac82aac0b4685843f4f2593c4e154
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(62,'451ac82aac0b4685843f4f2593c4e154
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(63,'451ac82aac0b4685843f4f2593c4e154
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(64,'451ac82aac0b4685843f4f2593c4e154
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(65,'451ac82aac0b4685843f4f2593c4e154
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(66,'451ac82aac0b4685843f4f2593c4e154
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(67,'451ac82aac0b4685843f4f2593c4e154
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(68,'f237822c72fa4c06a5ca1ff316b0ce2a
ready/jobs');
INSERT INTO "ecluse_hints" VALUES(69,'451ac82aac0b4685843f4f2593c4e154
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(70,'451ac82aac0b4685843f4f2593c4e154
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(71,'451ac82aac0b4685843f4f2593c4e154
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(72,'451ac82aac0b4685843f4f2593c4e154
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(73,'451ac82aac0b4685843f4f2593c4e154
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(74,'451ac82aac0b4685843f4f2593c4e154
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(75,'451ac82aac0b4685843f4f2593c4e154
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(76,'f237822c72fa4c06a5ca1ff316b0ce2a
ready/jobs');
INSERT INTO "ecluse_hints" VALUES(77,'451ac82aac0b4685843f4f2593c4e154
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(78,'451ac82aac0b4685843f4f2593c4e154
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(79,'451ac82aac0b4685843f4f2593c4e154
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(80,'451ac82aac0b4685843f4f2593c4e154
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(81,'451ac82aac0b4685843f4f2593c4e154
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(82,'451ac82aac0b4685843f4f2593c4e154
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(83,'f237822c72fa4c06a5ca1ff316b0ce2a
ready/jobs');
INSERT INTO "ecluse_hints" VALUES(84,'
ready/jobs');
INSERT INTO "ecluse_hints" VALUES(85,'f237822c72fa4c06a5ca1ff316b0ce2a
approvals');
INSERT INTO "ecluse_hints" VALUES(86,'f237822c72fa4c06a5ca1ff316b0ce2a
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
INSERT INTO "ecluse_messages" VALUES(1,'01a2d989c34913192fff09222f36cea3','ticks','7be2786ed51a1322cf1e',NULL,'schedule/ticks/yearly-2027-01-03T03:13:33Z','d23ea3af8124752f0150a407d15ad477',NULL,'done','SUCCESS',NULL,'1','first',0,0.0,0,0,0,NULL,NULL,1798946014.028,1798946014.16,NULL,NULL,NULL,NULL,'{"schedule":"yearly","scheduled_at":"2027-01-03T03:13:33Z"}',NULL,NULL,NULL,'["first","SUCCESS",1,0.000151,null,null,1798946014.16]
','{"wait":"tick","ran":["before"]}');
INSERT INTO "ecluse_messages" VALUES(2,'01a2d989c6a429a8692f6c9383090195','jobs','finished',0,NULL,'9f5e4864c2034f3205b044c1518d83d0',NULL,'done','SUCCESS',NULL,'1','last',0,0.0,0,0,0,NULL,NULL,1798946014.885,1798946015.192,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'["first","SUCCESS",1,0.000138,null,null,1798946014.98]
["both","SUCCESS",1,0.000201,null,null,1798946015.046]
["sign-off","SKIPPED",1,0.000046,null,null,1798946015.104]
["work","SUCCESS",1,0.000111,null,null,1798946015.154]
["last","SUCCESS",1,0.000106,null,null,1798946015.192]
','{"wait":"finished","ran":["before","before","before","before","before"]}');
INSERT INTO "ecluse_messages" VALUES(3,'01a2d989c7e067ad5721b7f4e441b64c','jobs','approval',0,NULL,'b26f9b7addd3fe1ed7fad9de04b41014',NULL,'awaiting','AWAITING_APPROVAL','pipeline/jobs/approval','1','sign-off',1,5.12400001753121614456e-05,0,0,0,NULL,NULL,1798946015.202,NULL,'01a2d989-c855-7967-af35-0ec27cfab16f',NULL,NULL,NULL,NULL,NULL,NULL,NULL,'["first","SUCCESS",1,0.000134,null,null,1798946015.282]
["both","SUCCESS",1,0.000179,null,null,1798946015.297]
','{"wait":"approval","ran":["before","before","before"]}');
INSERT INTO "ecluse_messages" VALUES(4,'01a2d989c86f2b7f93b0b535e8cdbfaa','jobs','dead-letter',0,NULL,'fef23a060ce914430a32db71eb1fe8cb','k','dead','FAILURE',NULL,'1','work',1,1.27229999634437263012e-04,0,0,0,NULL,NULL,1798946015.343,1798946015.479,NULL,'work','PermanentError','{"type":"PermanentError","message":"no such article","traceback":"Traceback (most recent call last):\n  File \"ecluse/pipelines/attempt.py\", line 107, in run\n    outcomes = await work(calls)\n               ^^^^^^^^^^^^^^^^^\n  File \"ecluse/pipelines/attempt.py\", line 123, in _single\n    return [self._passed(await returned if handler.is_async else returned, call)]\n                         ^^^^^^^^^^^^^^\n  File \"tests/upgrades/app.py\", line 49, in work\n    raise PermanentError(\"no such article\")\necluse.pipelines.exceptions.PermanentError: no such article\n"}',NULL,NULL,NULL,NULL,'["first","SUCCESS",1,0.00011,null,null,1798946015.428]
["both","SUCCESS",1,0.000207,null,null,1798946015.446]
["sign-off","SKIPPED",1,0.000042,null,null,1798946015.463]
','{"wait":"dead letter","ran":["before","before","before"]}');
INSERT INTO "ecluse_messages" VALUES(5,'01a2d989c90b3677cd37ba4ae7ac9498','jobs','its-key',0,NULL,'ecf300bb8e1923969eb4ec91a41d6c35','k','blocked','PENDING',NULL,NULL,NULL,0,0.0,0,0,0,NULL,NULL,1798946015.5,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'','{"wait":"its key","ran":[]}');
INSERT INTO "ecluse_messages" VALUES(6,'01a2d989c9264c566ba4ffb1c48d1ce1','narrow','stopped-stage',0,NULL,'11b100085079c72b6f9fd19fe80edae6',NULL,'driven','PENDING','pipeline/narrow/stopped-stage','1','last',0,0.0,0,0,0,NULL,NULL,1798946015.535,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'["first","SUCCESS",1,0.000105,null,null,1798946015.6]
','{"wait":"stopped stage","ran":["before"]}');
INSERT INTO "ecluse_messages" VALUES(7,'01a2d989c978401bc501af79f145accb','narrow','room',0,NULL,'c6451b77e8982f9ada1bbe29ac98a675',NULL,'driven','PENDING','pipeline/narrow/room','1','first',0,0.0,0,0,0,NULL,NULL,1798946015.608,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'','{"wait":"room","ran":[]}');
INSERT INTO "ecluse_messages" VALUES(8,'01a2d989c97f4598f5c65d4ae1cc261b','jobs','woken',0,NULL,'f9ff21e6f93b5440c20ff2e63d7580c3',NULL,'driven','PENDING','pipeline/jobs/woken','1','last',0,0.0,0,0,0,NULL,NULL,1798946015.615,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'["first","SUCCESS",1,0.000106,null,null,1798946015.679]
["both","SUCCESS",1,0.000172,null,null,1798946015.695]
["sign-off","SKIPPED",1,0.000059,null,null,1798946015.707]
["work","SUCCESS",1,0.000096,null,null,1798946015.721]
','{"wait":"woken","ran":["before","before","before","before"]}');
INSERT INTO "ecluse_messages" VALUES(9,'01a2d989c97f4598f5c65d4ae1cc261c','jobs','woken',1,NULL,'07cdbb794df933c213a3e4ea9272ec36',NULL,'done','CANCELLED',NULL,'1','last',0,0.0,0,0,0,NULL,NULL,1798946015.615,1798946015.741,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'["first","SUCCESS",1,0.000024,null,null,1798946015.679]
["both","SUCCESS",1,0.000082,null,null,1798946015.695]
["sign-off","SKIPPED",1,8e-6,null,null,1798946015.707]
["work","SUCCESS",1,0.000024,null,null,1798946015.721]
','{"wait":"cancelled","ran":["before","before","before","before"]}');
INSERT INTO "ecluse_messages" VALUES(10,'01a2d989ca555474d0e2634d8d5f6675','jobs','branch',0,NULL,'43d0fdcc5c26efd62aafe68ccdb62679',NULL,'driven','PENDING','pipeline/jobs/branch','1','both',0,2.0264999966457253322e-04,0,0,0,NULL,1798946027.926,1798946015.829,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'{"quick":["\"before\"",{}]}','["first","SUCCESS",1,0.000123,null,null,1798946015.9]
','{"wait":"branch","ran":["before"]}');
INSERT INTO "ecluse_messages" VALUES(11,'01a2d989cabd208909ef256f9478da51','jobs','retry',0,NULL,'f11e2a886512dccc81934dc344c2d574',NULL,'driven','PENDING','pipeline/jobs/retry','1','work',1,1.0461999954713974148e-04,0,0,0,NULL,1798946028.029,1798946015.934,NULL,NULL,NULL,'ConnectionError','{"type":"ConnectionError","message":"the warehouse is down","traceback":"Traceback (most recent call last):\n  File \"ecluse/pipelines/attempt.py\", line 107, in run\n    outcomes = await work(calls)\n               ^^^^^^^^^^^^^^^^^\n  File \"ecluse/pipelines/attempt.py\", line 123, in _single\n    return [self._passed(await returned if handler.is_async else returned, call)]\n                         ^^^^^^^^^^^^^^\n  File \"tests/upgrades/app.py\", line 47, in work\n    raise ConnectionError(\"the warehouse is down\")\nConnectionError: the warehouse is down\n"}',NULL,NULL,NULL,NULL,'["first","SUCCESS",1,0.000098,null,null,1798946015.982]
["both","SUCCESS",1,0.00019,null,null,1798946016.0]
["sign-off","SKIPPED",1,0.000042,null,null,1798946016.014]
','{"wait":"retry","ran":["before","before","before"]}');
INSERT INTO "ecluse_messages" VALUES(12,'01a2d989cb37501f5d94d4b7e6284b71','jobs','dead-worker',0,NULL,'5c723eb8e6302fa628a252918ba6d95e',NULL,'driven','PENDING','pipeline/jobs/dead-worker','1','work',0,0.0,0,0,0,NULL,NULL,1798946016.055,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'["first","SUCCESS",1,0.000122,null,null,1798946016.117]
["both","SUCCESS",1,0.000167,null,null,1798946016.136]
["sign-off","SKIPPED",1,0.00004,null,null,1798946016.167]
','{"wait":"dead worker","ran":["before","before","before"]}');
INSERT INTO "ecluse_messages" VALUES(13,'01a2d989cbca53b12f804974e4906e2e','jobs','slot',0,NULL,'b58e9c658bb8012906c10fe82637abf1',NULL,'driven','PENDING','pipeline/jobs/slot','1','work',0,0.0,0,0,0,NULL,NULL,1798946016.203,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'["first","SUCCESS",1,0.000111,null,null,1798946016.255]
["both","SUCCESS",1,0.000186,null,null,1798946016.295]
["sign-off","SKIPPED",1,0.000046,null,null,1798946016.328]
','{"wait":"slot","ran":["before","before","before"]}');
INSERT INTO "ecluse_messages" VALUES(14,'01a2d989cc6f789e97fd07a48bb25d11','jobs','dispatcher',0,NULL,'281ae8d182962cc6557d3dda41de32df',NULL,'ready','PENDING',NULL,NULL,NULL,0,0.0,0,0,0,NULL,NULL,1798946016.367,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'','{"wait":"dispatcher","ran":[]}');
INSERT INTO "ecluse_messages" VALUES(15,'01a2d989cc7228dcd6d68d8db7938018','jobs','callers-transaction',0,NULL,'03c3aa6b5ddd1f49c7ef54d2b1a5a587',NULL,'new','PENDING',NULL,NULL,NULL,0,0.0,0,0,0,NULL,NULL,1798946016.371,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'','{"wait":"caller''s transaction","ran":[]}');
CREATE TABLE ecluse_pipelines (
	name TEXT NOT NULL, 
	running BOOLEAN NOT NULL, 
	definition TEXT NOT NULL, 
	ledger TEXT NOT NULL, 
	CONSTRAINT ecluse_pipelines_pkey PRIMARY KEY (name)
);
INSERT INTO "ecluse_pipelines" VALUES('jobs',1,'{"description":"","enabled":true,"stages":[{"name":"first","kind":"stage","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"batch_size":null,"aliases":[],"enabled":true}},{"name":"both","kind":"parallel","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"batch_size":null,"aliases":[],"enabled":true}},{"name":"sign-off","kind":"approval","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"batch_size":null,"aliases":[],"enabled":true}},{"name":"work","kind":"stage","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":12.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"batch_size":null,"aliases":[],"enabled":true}},{"name":"last","kind":"stage","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"batch_size":null,"aliases":[],"enabled":true}}],"schedules":[]}','{"submitted":11,"ended":{"SUCCESS":{"count":1,"seconds":0.30699992179870605},"FAILURE":{"count":1,"seconds":0.1360001564025879},"CANCELLED":{"count":1,"seconds":0.12599992752075195}},"ended_by_period":{"119929734":3},"workflows":6,"part_filled_at":0.0,"paused":["last"],"plans":{"1":{"stages":["first","both","sign-off","work","last"],"approvals":["sign-off"]}},"stages":{"":{"held":{"blocked":1,"ready":1},"causes":{},"steps":{},"retries":0,"dead_letters":0,"abandoned":0,"calls":{"count":0,"seconds":0.0},"mean_seconds":null,"buckets":{},"next_call_at":0.0},"first":{"held":{},"causes":{},"steps":{"SUCCESS":{"count":9,"seconds":0.0009679499971753103}},"retries":0,"dead_letters":0,"abandoned":0,"calls":{"count":9,"seconds":0.0009679499971753103},"mean_seconds":0.00010754999968614559,"buckets":{"-51":2,"-53":4,"-61":1,"-52":2},"next_call_at":0.0},"both":{"held":{"driven":1},"causes":{},"steps":{"SUCCESS":{"count":8,"seconds":0.00138394999976299}},"retries":0,"dead_letters":0,"abandoned":0,"calls":{"count":9,"seconds":0.0015865999994275626},"mean_seconds":0.00017628888882528473,"buckets":{"-49":4,"-50":4,"-54":1},"next_call_at":0.0},"sign-off":{"held":{"awaiting":1},"causes":{},"steps":{"SKIPPED":{"count":7,"seconds":0.0002830200000971672}},"retries":0,"dead_letters":0,"abandoned":0,"calls":{"count":8,"seconds":0.0003342600002724794},"mean_seconds":0.00004178250003405992,"buckets":{"-58":5,"-57":1,"-56":1,"-68":1},"next_call_at":0.0},"work":{"held":{"dead":1,"driven":3},"causes":{"PermanentError":1},"steps":{"SUCCESS":{"count":3,"seconds":0.00023050000072544208},"FAILURE":{"count":1,"seconds":0.00012722999963443726}},"retries":1,"dead_letters":1,"abandoned":0,"calls":{"count":5,"seconds":0.0004623499999070191},"mean_seconds":0.00009246999998140382,"buckets":{"-53":3,"-52":1,"-61":1},"next_call_at":0.0},"last":{"held":{"driven":1},"causes":{},"steps":{"SUCCESS":{"count":1,"seconds":0.00010596999982226407}},"retries":0,"dead_letters":0,"abandoned":0,"calls":{"count":1,"seconds":0.00010596999982226407},"mean_seconds":0.00010596999982226407,"buckets":{"-53":1},"next_call_at":0.0}},"claims":{"bdf3339297784355":{"workflow_id":"pipeline/jobs/dead-worker","worker":"e20d44c357a2","stage":"work","names":["work"],"next":"last","seqs":[12],"slots":1,"wanted":1,"batch_size":1,"expires_at":1798946019.194,"alone":false,"revoked":false}},"waiters":[]}');
INSERT INTO "ecluse_pipelines" VALUES('narrow',1,'{"description":"","enabled":true,"stages":[{"name":"first","kind":"stage","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"batch_size":null,"aliases":[],"enabled":true}},{"name":"last","kind":"stage","description":"","enabled":true,"options":{"concurrency":1,"queue_size":1,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"batch_size":null,"aliases":[],"enabled":true}}],"schedules":[]}','{"submitted":2,"ended":{},"ended_by_period":{},"workflows":2,"part_filled_at":0.0,"paused":["last"],"plans":{"1":{"stages":["first","last"],"approvals":[]}},"stages":{"":{"held":{},"causes":{},"steps":{},"retries":0,"dead_letters":0,"abandoned":0,"calls":{"count":0,"seconds":0.0},"mean_seconds":null,"buckets":{},"next_call_at":0.0},"first":{"held":{"driven":1},"causes":{},"steps":{"SUCCESS":{"count":1,"seconds":0.00010526999994908692}},"retries":0,"dead_letters":0,"abandoned":0,"calls":{"count":1,"seconds":0.00010526999994908692},"mean_seconds":0.00010526999994908692,"buckets":{"-53":1},"next_call_at":0.0},"last":{"held":{"driven":1},"causes":{},"steps":{},"retries":0,"dead_letters":0,"abandoned":0,"calls":{"count":0,"seconds":0.0},"mean_seconds":null,"buckets":{},"next_call_at":0.0}},"claims":{},"waiters":[{"stage":"first","worker":"e20d44c357a2","since":1798946016.197,"until":1798946018.697,"for_slot":false}]}');
INSERT INTO "ecluse_pipelines" VALUES('ticks',1,'{"description":"","enabled":true,"stages":[{"name":"first","kind":"stage","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"batch_size":null,"aliases":[],"enabled":true}}],"schedules":["yearly"]}','{"submitted":1,"ended":{"SUCCESS":{"count":1,"seconds":0.13199996948242188}},"ended_by_period":{"119929734":1},"workflows":0,"part_filled_at":0.0,"paused":[],"plans":{"1":{"stages":["first"],"approvals":[]}},"stages":{"":{"held":{},"causes":{},"steps":{},"retries":0,"dead_letters":0,"abandoned":0,"calls":{"count":0,"seconds":0.0},"mean_seconds":null,"buckets":{},"next_call_at":0.0},"first":{"held":{},"causes":{},"steps":{"SUCCESS":{"count":1,"seconds":0.00015071999951032922}},"retries":0,"dead_letters":0,"abandoned":0,"calls":{"count":1,"seconds":0.00015071999951032922},"mean_seconds":0.00015071999951032922,"buckets":{"-51":1},"next_call_at":0.0}},"claims":{},"waiters":[]}');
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
INSERT INTO "ecluse_workers" VALUES('e20d44c357a2','{"jobs":["first","both","sign-off","work","last"],"narrow":["first","last"],"ticks":["first"]}',1798946018.247);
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
INSERT INTO "ecluse_workflows" VALUES('pipeline/jobs/approval','jobs','approval','1',1798946015.229,0.0,0);
INSERT INTO "ecluse_workflows" VALUES('pipeline/narrow/stopped-stage','narrow','stopped-stage','1',1798946015.552,0.0,0);
INSERT INTO "ecluse_workflows" VALUES('pipeline/narrow/room','narrow','room','1',1798946015.622,0.0,0);
INSERT INTO "ecluse_workflows" VALUES('pipeline/jobs/woken','jobs','woken','1',1798946015.627,0.0,0);
INSERT INTO "ecluse_workflows" VALUES('pipeline/jobs/branch','jobs','branch','1',1798946015.838,0.0,0);
INSERT INTO "ecluse_workflows" VALUES('pipeline/jobs/retry','jobs','retry','1',1798946015.945,0.0,0);
INSERT INTO "ecluse_workflows" VALUES('pipeline/jobs/dead-worker','jobs','dead-worker','1',1798946016.065,0.0,0);
INSERT INTO "ecluse_workflows" VALUES('pipeline/jobs/slot','jobs','slot','1',1798946016.21,0.0,0);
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
INSERT INTO "workflow_definitions" VALUES('01a2d989-accb-71d0-a628-746eda1b1e14','acme','manager',1,'E',NULL,0,1,'2027-01-03 03:13:28.268000',NULL);
INSERT INTO "workflow_definitions" VALUES('01a2d989-acd5-79f0-9c7a-72f4cbe7241b','acme','board',1,'E',NULL,0,1,'2027-01-03 03:13:28.277000',NULL);
INSERT INTO "workflow_definitions" VALUES('01a2d989-acd7-7e24-a800-19f7b9709a93','acme','two',1,'E',NULL,0,1,'2027-01-03 03:13:28.280000',NULL);
INSERT INTO "workflow_definitions" VALUES('01a2d989-acda-7193-a617-d85d00072067','acme','deadline',1,'E',NULL,0,1,'2027-01-03 03:13:28.282000',NULL);
INSERT INTO "workflow_definitions" VALUES('01a2d989-acdb-7f94-b508-754673a7c016','acme','reminder',1,'E',NULL,0,1,'2027-01-03 03:13:28.284000',NULL);
INSERT INTO "workflow_definitions" VALUES('01a2d989-acdd-7b8f-b54d-00426ab91b3e','acme','legal',1,'E',NULL,0,1,'2027-01-03 03:13:28.285000',NULL);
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
INSERT INTO "workflow_directories" VALUES('acme','01a2d989-c63f-71e8-80fe-6520c3d4f40a',NULL,NULL);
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
INSERT INTO "workflow_events" VALUES('acme',1,'01a2d989-b775-7a29-82db-77db0568f46f','approval.started','2027-01-03 03:13:30.976000','ana',NULL,'{"entity_type":"E","entity_id":"own directory","status":"PENDING","step":null,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',2,'01a2d989-b775-7a29-82db-77db0568f46f','step.assigned','2027-01-03 03:13:31.143000',NULL,NULL,'{"entity_type":"E","entity_id":"own directory","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":["bob"],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',3,'01a2d989-b775-7a29-82db-77db0568f46f','step.approved','2027-01-03 03:13:31.230000','bob',NULL,'{"entity_type":"E","entity_id":"own directory","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":["bob"],"reason":null,"action_id":"01a2d989-b85e-7ce8-a374-0f7e02d8aca4","refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',4,'01a2d989-b775-7a29-82db-77db0568f46f','step.assigned','2027-01-03 03:13:31.330000',NULL,NULL,'{"entity_type":"E","entity_id":"own directory","status":"IN_PROGRESS","step":2,"on_behalf_of":null,"to":null,"assignees":["hana"],"approved_by":["bob"],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',5,'01a2d989-c266-7a0f-9473-6b6eb2ae89b4','approval.started','2027-01-03 03:13:33.798000','ana',NULL,'{"entity_type":"E","entity_id":"closed","status":"PENDING","step":null,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',6,'01a2d989-c266-7a0f-9473-6b6eb2ae89b4','step.assigned','2027-01-03 03:13:33.920000',NULL,NULL,'{"entity_type":"E","entity_id":"closed","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":["bob"],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',7,'01a2d989-c266-7a0f-9473-6b6eb2ae89b4','step.rejected','2027-01-03 03:13:33.965000','bob',NULL,'{"entity_type":"E","entity_id":"closed","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":"01a2d989-c30d-7f20-beda-86bc8ff86392","refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',8,'01a2d989-c266-7a0f-9473-6b6eb2ae89b4','approval.closed','2027-01-03 03:13:34.048000','bob',NULL,'{"entity_type":"E","entity_id":"closed","status":"REJECTED","step":1,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":"bob rejected step 1 (Direct_Manager)","action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',9,'01a2d989-c371-7320-b0ea-1f435bff0a4d','approval.started','2027-01-03 03:13:34.064000','ana',NULL,'{"entity_type":"E","entity_id":"person","status":"PENDING","step":null,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',10,'01a2d989-c371-7320-b0ea-1f435bff0a4d','step.assigned','2027-01-03 03:13:34.158000',NULL,NULL,'{"entity_type":"E","entity_id":"person","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":["bob"],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',11,'01a2d989-c3e3-7eec-a83c-5e70bd7e7e9f','approval.started','2027-01-03 03:13:34.179000','ana',NULL,'{"entity_type":"E","entity_id":"reminder","status":"PENDING","step":null,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',12,'01a2d989-c3e3-7eec-a83c-5e70bd7e7e9f','step.assigned','2027-01-03 03:13:34.233000',NULL,NULL,'{"entity_type":"E","entity_id":"reminder","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":["bob"],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',13,'01a2d989-c433-7026-b107-babda4d8821b','approval.started','2027-01-03 03:13:34.256000','ana',NULL,'{"entity_type":"E","entity_id":"quorum","status":"PENDING","step":null,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',14,'01a2d989-c433-7026-b107-babda4d8821b','step.assigned','2027-01-03 03:13:34.299000',NULL,NULL,'{"entity_type":"E","entity_id":"quorum","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":["b1","b2","b3"],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',15,'01a2d989-c433-7026-b107-babda4d8821b','step.voted','2027-01-03 03:13:34.327000','b1',NULL,'{"entity_type":"E","entity_id":"quorum","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":"01a2d989-c477-7dcb-894a-5f8e3e104aea","refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',16,'01a2d989-c4c0-7c32-a2b7-802657107175','approval.started','2027-01-03 03:13:34.400000','ana',NULL,'{"entity_type":"E","entity_id":"delegate","status":"PENDING","step":null,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',17,'01a2d989-c4c0-7c32-a2b7-802657107175','step.assigned','2027-01-03 03:13:34.442000',NULL,NULL,'{"entity_type":"E","entity_id":"delegate","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":["bob"],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',18,'01a2d989-c4c0-7c32-a2b7-802657107175','step.delegated','2027-01-03 03:13:34.465000','bob',NULL,'{"entity_type":"E","entity_id":"delegate","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":"eve","assignees":[],"approved_by":[],"reason":null,"action_id":"01a2d989-c501-7e4e-b591-606c28ed280a","refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',19,'01a2d989-c4c0-7c32-a2b7-802657107175','step.assigned','2027-01-03 03:13:34.489000',NULL,NULL,'{"entity_type":"E","entity_id":"delegate","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":["eve"],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',20,'01a2d989-c52c-7fbe-a5f8-576246a62741','approval.started','2027-01-03 03:13:34.508000','ana',NULL,'{"entity_type":"E","entity_id":"signalled","status":"PENDING","step":null,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',21,'01a2d989-c52c-7fbe-a5f8-576246a62741','step.assigned','2027-01-03 03:13:34.550000',NULL,NULL,'{"entity_type":"E","entity_id":"signalled","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":["bob"],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',22,'01a2d989-c52c-7fbe-a5f8-576246a62741','step.approved','2027-01-03 03:13:34.687000','bob',NULL,'{"entity_type":"E","entity_id":"signalled","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":["bob"],"reason":null,"action_id":"ecdf971a-e3b4-4528-b93b-4c4b09a35bec","refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',23,'01a2d989-c52c-7fbe-a5f8-576246a62741','step.assigned','2027-01-03 03:13:34.687000',NULL,NULL,'{"entity_type":"E","entity_id":"signalled","status":"IN_PROGRESS","step":2,"on_behalf_of":null,"to":null,"assignees":["hana"],"approved_by":["bob"],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',24,'01a2d989-c5fd-7676-af66-6fdd9873b467','approval.started','2027-01-03 03:13:34.717000','ana',NULL,'{"entity_type":"E","entity_id":"nobody eligible","status":"PENDING","step":null,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',25,'01a2d989-c5fd-7676-af66-6fdd9873b467','step.assigned','2027-01-03 03:13:34.761000',NULL,NULL,'{"entity_type":"E","entity_id":"nobody eligible","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":["lea"],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',26,'01a2d989-c5fd-7676-af66-6fdd9873b467','step.unassigned','2027-01-03 03:13:34.872000',NULL,NULL,'{"entity_type":"E","entity_id":"nobody eligible","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":"nobody is eligible: role LEGAL (lea is inactive)","action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',27,'01a2d989-c855-7967-af35-0ec27cfab16f','approval.started','2027-01-03 03:13:35.317000','ana',NULL,'{"entity_type":"E","entity_id":"01a2d989c7e067ad5721b7f4e441b64c","status":"PENDING","step":null,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',28,'01a2d989-c855-7967-af35-0ec27cfab16f','step.assigned','2027-01-03 03:13:35.379000',NULL,NULL,'{"entity_type":"E","entity_id":"01a2d989c7e067ad5721b7f4e441b64c","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":["bob"],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',29,'01a2d989-ca0a-7c9f-99c9-03db1a3ebc96','approval.started','2027-01-03 03:13:35.754000','ana',NULL,'{"entity_type":"E","entity_id":"deadline","status":"PENDING","step":null,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',30,'01a2d989-ca0a-7c9f-99c9-03db1a3ebc96','step.assigned','2027-01-03 03:13:35.806000',NULL,NULL,'{"entity_type":"E","entity_id":"deadline","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":["bob"],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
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
	last_event BIGINT NOT NULL, 
	actions TEXT, 
	wake_at DOUBLE, 
	checked_at DOUBLE NOT NULL, 
	CONSTRAINT workflow_instances_pkey PRIMARY KEY (id)
);
INSERT INTO "workflow_instances" VALUES('01a2d989-b775-7a29-82db-77db0568f46f','acme','01a2d989-acd7-7e24-a800-19f7b9709a93','E','own directory','ana','ana',NULL,'{}','IN_PROGRESS',2,NULL,0,0,'2027-01-03 03:13:30.976000',NULL,4,NULL,NULL,1798946015.815);
INSERT INTO "workflow_instances" VALUES('01a2d989-c266-7a0f-9473-6b6eb2ae89b4','acme','01a2d989-accb-71d0-a628-746eda1b1e14','E','closed','ana','ana',NULL,'{}','REJECTED',NULL,NULL,0,0,'2027-01-03 03:13:33.798000','2027-01-03 03:13:34.048000',8,NULL,NULL,1798946013.798);
INSERT INTO "workflow_instances" VALUES('01a2d989-c371-7320-b0ea-1f435bff0a4d','acme','01a2d989-accb-71d0-a628-746eda1b1e14','E','person','ana','ana',NULL,'{}','IN_PROGRESS',1,NULL,0,0,'2027-01-03 03:13:34.064000',NULL,10,NULL,NULL,1798946014.064);
INSERT INTO "workflow_instances" VALUES('01a2d989-c3e3-7eec-a83c-5e70bd7e7e9f','acme','01a2d989-acdb-7f94-b508-754673a7c016','E','reminder','ana','ana',NULL,'{}','IN_PROGRESS',1,NULL,0,0,'2027-01-03 03:13:34.179000',NULL,12,NULL,NULL,1798946014.179);
INSERT INTO "workflow_instances" VALUES('01a2d989-c433-7026-b107-babda4d8821b','acme','01a2d989-acd5-79f0-9c7a-72f4cbe7241b','E','quorum','ana','ana',NULL,'{}','IN_PROGRESS',1,NULL,0,0,'2027-01-03 03:13:34.256000',NULL,15,NULL,NULL,1798946014.256);
INSERT INTO "workflow_instances" VALUES('01a2d989-c4c0-7c32-a2b7-802657107175','acme','01a2d989-accb-71d0-a628-746eda1b1e14','E','delegate','ana','ana',NULL,'{}','IN_PROGRESS',1,NULL,0,0,'2027-01-03 03:13:34.400000',NULL,19,NULL,NULL,1798946014.4);
INSERT INTO "workflow_instances" VALUES('01a2d989-c52c-7fbe-a5f8-576246a62741','acme','01a2d989-acd7-7e24-a800-19f7b9709a93','E','signalled','ana','ana',NULL,'{}','IN_PROGRESS',2,NULL,0,0,'2027-01-03 03:13:34.508000',NULL,23,NULL,NULL,1798946014.508);
INSERT INTO "workflow_instances" VALUES('01a2d989-c5fd-7676-af66-6fdd9873b467','acme','01a2d989-acdd-7b8f-b54d-00426ab91b3e','E','nobody eligible','ana','ana',NULL,'{}','IN_PROGRESS',1,NULL,1,1,'2027-01-03 03:13:34.717000',NULL,26,NULL,NULL,1798946014.717);
INSERT INTO "workflow_instances" VALUES('01a2d989-c855-7967-af35-0ec27cfab16f','acme','01a2d989-accb-71d0-a628-746eda1b1e14','E','01a2d989c7e067ad5721b7f4e441b64c','ana','ana',NULL,'{}','IN_PROGRESS',1,NULL,0,0,'2027-01-03 03:13:35.317000',NULL,28,NULL,NULL,1798946015.317);
INSERT INTO "workflow_instances" VALUES('01a2d989-ca0a-7c9f-99c9-03db1a3ebc96','acme','01a2d989-acda-7193-a617-d85d00072067','E','deadline','ana','ana',NULL,'{}','IN_PROGRESS',1,'2027-01-03 03:13:47.806000',0,0,'2027-01-03 03:13:35.754000',NULL,30,NULL,NULL,1798946015.754);
INSERT INTO "workflow_instances" VALUES('01a2d989-cc7a-723e-bc06-dd81a71861c5','acme','01a2d989-accb-71d0-a628-746eda1b1e14','E','stored decision','ana','ana',NULL,'{}','PENDING',1,NULL,0,0,'2027-01-03 03:13:36.377000',NULL,0,'[{"id":"01a2d989-cc82-7082-916a-3b7db9086cc3","at":"2027-01-03T03:13:36.385000Z","verb":"approve","actor":"bob","step":1,"comment":null,"to":null,"from_":null}]',1798946016.377,1798946016.377);
INSERT INTO "workflow_instances" VALUES('01a2d989-cc92-731c-a768-610c1fdb4392','acme','01a2d989-accb-71d0-a628-746eda1b1e14','E','unstarted','ana','ana',NULL,'{}','PENDING',1,NULL,0,0,'2027-01-03 03:13:36.401000',NULL,0,NULL,1798946016.401,1798946016.401);
CREATE TABLE workflow_participants (
	tenant_id TEXT NOT NULL, 
	person TEXT NOT NULL, 
	instance_id TEXT NOT NULL, 
	step INTEGER, 
	urgency BIGINT, 
	CONSTRAINT workflow_participants_pkey PRIMARY KEY (tenant_id, person, instance_id)
);
INSERT INTO "workflow_participants" VALUES('acme','ana','01a2d989-b775-7a29-82db-77db0568f46f',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','bob','01a2d989-b775-7a29-82db-77db0568f46f',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','hana','01a2d989-b775-7a29-82db-77db0568f46f',2,101798946011330000);
INSERT INTO "workflow_participants" VALUES('acme','ana','01a2d989-c266-7a0f-9473-6b6eb2ae89b4',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','bob','01a2d989-c266-7a0f-9473-6b6eb2ae89b4',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','ana','01a2d989-c371-7320-b0ea-1f435bff0a4d',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','bob','01a2d989-c371-7320-b0ea-1f435bff0a4d',1,101798946014158000);
INSERT INTO "workflow_participants" VALUES('acme','ana','01a2d989-c3e3-7eec-a83c-5e70bd7e7e9f',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','bob','01a2d989-c3e3-7eec-a83c-5e70bd7e7e9f',1,101798946014233000);
INSERT INTO "workflow_participants" VALUES('acme','ana','01a2d989-c433-7026-b107-babda4d8821b',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','b1','01a2d989-c433-7026-b107-babda4d8821b',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','b2','01a2d989-c433-7026-b107-babda4d8821b',1,101798946014299000);
INSERT INTO "workflow_participants" VALUES('acme','b3','01a2d989-c433-7026-b107-babda4d8821b',1,101798946014299000);
INSERT INTO "workflow_participants" VALUES('acme','ana','01a2d989-c4c0-7c32-a2b7-802657107175',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','bob','01a2d989-c4c0-7c32-a2b7-802657107175',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','eve','01a2d989-c4c0-7c32-a2b7-802657107175',1,101798946014442000);
INSERT INTO "workflow_participants" VALUES('acme','ana','01a2d989-c52c-7fbe-a5f8-576246a62741',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','bob','01a2d989-c52c-7fbe-a5f8-576246a62741',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','hana','01a2d989-c52c-7fbe-a5f8-576246a62741',2,101798946014687000);
INSERT INTO "workflow_participants" VALUES('acme','ana','01a2d989-c5fd-7676-af66-6fdd9873b467',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','lea','01a2d989-c5fd-7676-af66-6fdd9873b467',1,NULL);
INSERT INTO "workflow_participants" VALUES('acme','ana','01a2d989-c855-7967-af35-0ec27cfab16f',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','bob','01a2d989-c855-7967-af35-0ec27cfab16f',1,101798946015379000);
INSERT INTO "workflow_participants" VALUES('acme','ana','01a2d989-ca0a-7c9f-99c9-03db1a3ebc96',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','bob','01a2d989-ca0a-7c9f-99c9-03db1a3ebc96',1,1798946027806000);
INSERT INTO "workflow_participants" VALUES('acme','ana','01a2d989-cc7a-723e-bc06-dd81a71861c5',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','ana','01a2d989-cc92-731c-a768-610c1fdb4392',NULL,NULL);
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
INSERT INTO "workflow_step_definitions" VALUES('01a2d989-accb-71d0-a628-746eda1b1e14',1,'Direct_Manager','DIRECT_MANAGER',0,'STOP','{}');
INSERT INTO "workflow_step_definitions" VALUES('01a2d989-acd5-79f0-9c7a-72f4cbe7241b',1,'Role','ROLE',0,'STOP','{"role":"BOARD","quorum":2}');
INSERT INTO "workflow_step_definitions" VALUES('01a2d989-acd7-7e24-a800-19f7b9709a93',1,'Direct_Manager','DIRECT_MANAGER',0,'STOP','{}');
INSERT INTO "workflow_step_definitions" VALUES('01a2d989-acd7-7e24-a800-19f7b9709a93',2,'Hr_Manager','HR_MANAGER',0,'STOP','{}');
INSERT INTO "workflow_step_definitions" VALUES('01a2d989-acda-7193-a617-d85d00072067',1,'Direct_Manager','DIRECT_MANAGER',0,'STOP','{"due_in":"PT12S"}');
INSERT INTO "workflow_step_definitions" VALUES('01a2d989-acdb-7f94-b508-754673a7c016',1,'Direct_Manager','DIRECT_MANAGER',0,'STOP','{"remind_every":"P30D"}');
INSERT INTO "workflow_step_definitions" VALUES('01a2d989-acdd-7b8f-b54d-00426ab91b3e',1,'Legal','ROLE',0,'STOP','{"role":"LEGAL"}');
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
INSERT INTO "workflow_step_instances" VALUES('01a2d989-b775-7a29-82db-77db0568f46f',1,'Direct_Manager','APPROVED','2027-01-03 03:13:31.143000',NULL,'bob','2027-01-03 03:13:31.230000',NULL,'{"assignees":["bob"],"votes":[{"actor":"bob","seat":"bob","at":"2027-01-03T03:13:31.230000Z"}]}');
INSERT INTO "workflow_step_instances" VALUES('01a2d989-b775-7a29-82db-77db0568f46f',2,'Hr_Manager','PENDING','2027-01-03 03:13:31.330000',NULL,NULL,NULL,NULL,'{"assignees":["hana"]}');
INSERT INTO "workflow_step_instances" VALUES('01a2d989-c266-7a0f-9473-6b6eb2ae89b4',1,'Direct_Manager','REJECTED','2027-01-03 03:13:33.920000',NULL,'bob','2027-01-03 03:13:33.965000',NULL,'{"assignees":["bob"]}');
INSERT INTO "workflow_step_instances" VALUES('01a2d989-c371-7320-b0ea-1f435bff0a4d',1,'Direct_Manager','PENDING','2027-01-03 03:13:34.158000',NULL,NULL,NULL,NULL,'{"assignees":["bob"]}');
INSERT INTO "workflow_step_instances" VALUES('01a2d989-c3e3-7eec-a83c-5e70bd7e7e9f',1,'Direct_Manager','PENDING','2027-01-03 03:13:34.233000',NULL,NULL,NULL,NULL,'{"assignees":["bob"],"remind_at":"2027-02-02T03:13:34.233000Z"}');
INSERT INTO "workflow_step_instances" VALUES('01a2d989-c433-7026-b107-babda4d8821b',1,'Role','PENDING','2027-01-03 03:13:34.299000',NULL,NULL,NULL,NULL,'{"assignees":["b2","b3"],"votes":[{"actor":"b1","seat":"b1","at":"2027-01-03T03:13:34.327000Z"}]}');
INSERT INTO "workflow_step_instances" VALUES('01a2d989-c4c0-7c32-a2b7-802657107175',1,'Direct_Manager','PENDING','2027-01-03 03:13:34.442000',NULL,NULL,NULL,NULL,'{"assignees":["eve"],"delegations":{"bob":"eve"},"delegated_whole":true}');
INSERT INTO "workflow_step_instances" VALUES('01a2d989-c52c-7fbe-a5f8-576246a62741',1,'Direct_Manager','APPROVED','2027-01-03 03:13:34.550000',NULL,'bob','2027-01-03 03:13:34.687000',NULL,'{"assignees":["bob"],"votes":[{"actor":"bob","seat":"bob","at":"2027-01-03T03:13:34.687000Z"}]}');
INSERT INTO "workflow_step_instances" VALUES('01a2d989-c52c-7fbe-a5f8-576246a62741',2,'Hr_Manager','PENDING','2027-01-03 03:13:34.687000',NULL,NULL,NULL,NULL,'{"assignees":["hana"]}');
INSERT INTO "workflow_step_instances" VALUES('01a2d989-c5fd-7676-af66-6fdd9873b467',1,'Legal','PENDING','2027-01-03 03:13:34.761000',NULL,NULL,NULL,NULL,'{"reason":"nobody is eligible: role LEGAL (lea is inactive)","awaited":["lea"]}');
INSERT INTO "workflow_step_instances" VALUES('01a2d989-c855-7967-af35-0ec27cfab16f',1,'Direct_Manager','PENDING','2027-01-03 03:13:35.379000',NULL,NULL,NULL,NULL,'{"assignees":["bob"]}');
INSERT INTO "workflow_step_instances" VALUES('01a2d989-ca0a-7c9f-99c9-03db1a3ebc96',1,'Direct_Manager','PENDING','2027-01-03 03:13:35.806000','2027-01-03 03:13:47.806000',NULL,NULL,NULL,'{"assignees":["bob"]}');
INSERT INTO "workflow_step_instances" VALUES('01a2d989-cc7a-723e-bc06-dd81a71861c5',1,'Direct_Manager','PENDING',NULL,NULL,NULL,NULL,NULL,'{}');
INSERT INTO "workflow_step_instances" VALUES('01a2d989-cc92-731c-a768-610c1fdb4392',1,'Direct_Manager','PENDING',NULL,NULL,NULL,NULL,NULL,'{}');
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
INSERT INTO "workflow_subscriptions" VALUES('ecluse:pipelines','acme',30,0,NULL,1798946015.834,'01a2d989-ca4d-7006-94b1-ca69071ada40');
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
INSERT INTO "workflow_totals" VALUES('acme',30,9,3,269,3,3,3,3,3,3,3,3);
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
