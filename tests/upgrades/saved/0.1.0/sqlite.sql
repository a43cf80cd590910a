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
INSERT INTO "ecluse_hints" VALUES(1,'74e2e4d5565f4acb962db4ef2075e81c
directory');
INSERT INTO "ecluse_hints" VALUES(2,'74e2e4d5565f4acb962db4ef2075e81c
approvals');
INSERT INTO "ecluse_hints" VALUES(3,'989579aaee2b487886d579eef37a58e2
approval-events
approval/01a2d973-7862-705b-b7b3-b874d6642e01');
INSERT INTO "ecluse_hints" VALUES(4,'989579aaee2b487886d579eef37a58e2
approval-events
approval/01a2d973-7862-705b-b7b3-b874d6642e01');
INSERT INTO "ecluse_hints" VALUES(5,'74e2e4d5565f4acb962db4ef2075e81c
approvals');
INSERT INTO "ecluse_hints" VALUES(6,'601f725451a34bfcadca4241052cd703
ready/ticks');
INSERT INTO "ecluse_hints" VALUES(7,'601f725451a34bfcadca4241052cd703
approval/01a2d973-b1fa-7161-8169-a44e7433b858
approval-events');
INSERT INTO "ecluse_hints" VALUES(8,'601f725451a34bfcadca4241052cd703
ended/01a2d973b1bf534dc85cc66ab44c66d7');
INSERT INTO "ecluse_hints" VALUES(9,'601f725451a34bfcadca4241052cd703
approval/01a2d973-b1fa-7161-8169-a44e7433b858
approval-events');
INSERT INTO "ecluse_hints" VALUES(10,'74e2e4d5565f4acb962db4ef2075e81c
approvals');
INSERT INTO "ecluse_hints" VALUES(11,'601f725451a34bfcadca4241052cd703
approval/01a2d973-b6a4-7749-b595-cfec6c5debed
approval-events');
INSERT INTO "ecluse_hints" VALUES(12,'74e2e4d5565f4acb962db4ef2075e81c
approvals');
INSERT INTO "ecluse_hints" VALUES(13,'601f725451a34bfcadca4241052cd703
approval-events
approval/01a2d973-b769-7726-bcc7-f4329828a9c7');
INSERT INTO "ecluse_hints" VALUES(14,'74e2e4d5565f4acb962db4ef2075e81c
approvals');
INSERT INTO "ecluse_hints" VALUES(15,'601f725451a34bfcadca4241052cd703
approval/01a2d973-b7ee-7ea2-bb54-061862f2eb49
approval-events');
INSERT INTO "ecluse_hints" VALUES(16,'601f725451a34bfcadca4241052cd703
approval/01a2d973-b7ee-7ea2-bb54-061862f2eb49
approval-events');
INSERT INTO "ecluse_hints" VALUES(17,'74e2e4d5565f4acb962db4ef2075e81c
approvals');
INSERT INTO "ecluse_hints" VALUES(18,'601f725451a34bfcadca4241052cd703
approval/01a2d973-b9c6-70bc-b060-258e6a15803a
approval-events');
INSERT INTO "ecluse_hints" VALUES(19,'601f725451a34bfcadca4241052cd703
approval/01a2d973-b9c6-70bc-b060-258e6a15803a
approval-events');
INSERT INTO "ecluse_hints" VALUES(20,'74e2e4d5565f4acb962db4ef2075e81c
approvals');
INSERT INTO "ecluse_hints" VALUES(21,'601f725451a34bfcadca4241052cd703
approval-events
approval/01a2d973-bc1c-7b54-9531-8998c926faf5');
INSERT INTO "ecluse_hints" VALUES(22,'601f725451a34bfcadca4241052cd703
approval-events
approval/01a2d973-bc1c-7b54-9531-8998c926faf5');
INSERT INTO "ecluse_hints" VALUES(23,'74e2e4d5565f4acb962db4ef2075e81c
approvals');
INSERT INTO "ecluse_hints" VALUES(24,'601f725451a34bfcadca4241052cd703
approval/01a2d973-c30c-7793-aab7-e1fb3ad0560a
approval-events');
INSERT INTO "ecluse_hints" VALUES(25,'74e2e4d5565f4acb962db4ef2075e81c
directory');
INSERT INTO "ecluse_hints" VALUES(26,'601f725451a34bfcadca4241052cd703
approvals');
INSERT INTO "ecluse_hints" VALUES(27,'601f725451a34bfcadca4241052cd703
approval/01a2d973-c30c-7793-aab7-e1fb3ad0560a
approval-events');
INSERT INTO "ecluse_hints" VALUES(28,'74e2e4d5565f4acb962db4ef2075e81c
ready/jobs');
INSERT INTO "ecluse_hints" VALUES(29,'601f725451a34bfcadca4241052cd703
ended/01a2d973c7b57f032c77758ae6fd9ac9');
INSERT INTO "ecluse_hints" VALUES(30,'74e2e4d5565f4acb962db4ef2075e81c
ready/jobs');
INSERT INTO "ecluse_hints" VALUES(31,'601f725451a34bfcadca4241052cd703
approvals');
INSERT INTO "ecluse_hints" VALUES(32,'74e2e4d5565f4acb962db4ef2075e81c
ready/jobs');
INSERT INTO "ecluse_hints" VALUES(33,'601f725451a34bfcadca4241052cd703
approval/01a2d973-d2b5-70f0-8414-c0ef4094cfb8
approval-events');
INSERT INTO "ecluse_hints" VALUES(34,'601f725451a34bfcadca4241052cd703
ended/01a2d973d35576b296d6cc68ba37356c');
INSERT INTO "ecluse_hints" VALUES(35,'74e2e4d5565f4acb962db4ef2075e81c
ready/jobs');
INSERT INTO "ecluse_hints" VALUES(36,'74e2e4d5565f4acb962db4ef2075e81c
control/narrow
freed/narrow
ready/narrow');
INSERT INTO "ecluse_hints" VALUES(37,'74e2e4d5565f4acb962db4ef2075e81c
ready/narrow');
INSERT INTO "ecluse_hints" VALUES(38,'601f725451a34bfcadca4241052cd703
freed/narrow');
INSERT INTO "ecluse_hints" VALUES(39,'601f725451a34bfcadca4241052cd703
freed/narrow');
INSERT INTO "ecluse_hints" VALUES(40,'74e2e4d5565f4acb962db4ef2075e81c
ready/narrow');
INSERT INTO "ecluse_hints" VALUES(41,'74e2e4d5565f4acb962db4ef2075e81c
freed/jobs
ready/jobs
control/jobs');
INSERT INTO "ecluse_hints" VALUES(42,'74e2e4d5565f4acb962db4ef2075e81c
ready/jobs');
INSERT INTO "ecluse_hints" VALUES(43,'601f725451a34bfcadca4241052cd703
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(44,'601f725451a34bfcadca4241052cd703
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(45,'601f725451a34bfcadca4241052cd703
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(46,'601f725451a34bfcadca4241052cd703
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(47,'601f725451a34bfcadca4241052cd703
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(48,'601f725451a34bfcadca4241052cd703
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(49,'601f725451a34bfcadca4241052cd703
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(50,'601f725451a34bfcadca4241052cd703
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(51,'74e2e4d5565f4acb962db4ef2075e81c
ready/jobs
nudged
control/jobs
freed/jobs
ended/01a2d973da9b3cf3f064fbb5e4510677');
INSERT INTO "ecluse_hints" VALUES(52,'74e2e4d5565f4acb962db4ef2075e81c
approvals');
INSERT INTO "ecluse_hints" VALUES(53,'601f725451a34bfcadca4241052cd703
approval/01a2d973-dd97-7e42-8ba2-f1c4a1f0f1bc
approval-events');
INSERT INTO "ecluse_hints" VALUES(54,'74e2e4d5565f4acb962db4ef2075e81c
ready/jobs');
INSERT INTO "ecluse_hints" VALUES(55,'601f725451a34bfcadca4241052cd703
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(56,'601f725451a34bfcadca4241052cd703
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(57,'601f725451a34bfcadca4241052cd703
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(58,'601f725451a34bfcadca4241052cd703
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(59,'74e2e4d5565f4acb962db4ef2075e81c
ready/jobs');
INSERT INTO "ecluse_hints" VALUES(60,'601f725451a34bfcadca4241052cd703
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(61,'601f725451a34bfcadca4241052cd703
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(62,'601f725451a34bfcadca4241052cd703
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(63,'601f725451a34bfcadca4241052cd703
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(64,'601f725451a34bfcadca4241052cd703
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(65,'601f725451a34bfcadca4241052cd703
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(66,'601f725451a34bfcadca4241052cd703
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(67,'601f725451a34bfcadca4241052cd703
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(68,'74e2e4d5565f4acb962db4ef2075e81c
ready/jobs');
INSERT INTO "ecluse_hints" VALUES(69,'601f725451a34bfcadca4241052cd703
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(70,'601f725451a34bfcadca4241052cd703
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(71,'601f725451a34bfcadca4241052cd703
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(72,'601f725451a34bfcadca4241052cd703
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(73,'601f725451a34bfcadca4241052cd703
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(74,'601f725451a34bfcadca4241052cd703
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(75,'601f725451a34bfcadca4241052cd703
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(76,'74e2e4d5565f4acb962db4ef2075e81c
ready/jobs');
INSERT INTO "ecluse_hints" VALUES(77,'601f725451a34bfcadca4241052cd703
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(78,'601f725451a34bfcadca4241052cd703
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(79,'601f725451a34bfcadca4241052cd703
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(80,'601f725451a34bfcadca4241052cd703
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(81,'601f725451a34bfcadca4241052cd703
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(82,'601f725451a34bfcadca4241052cd703
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(83,'74e2e4d5565f4acb962db4ef2075e81c
ready/jobs');
INSERT INTO "ecluse_hints" VALUES(84,'
ready/jobs');
INSERT INTO "ecluse_hints" VALUES(85,'74e2e4d5565f4acb962db4ef2075e81c
approvals');
INSERT INTO "ecluse_hints" VALUES(86,'74e2e4d5565f4acb962db4ef2075e81c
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
INSERT INTO "ecluse_messages" VALUES(1,'01a2d973b1bf534dc85cc66ab44c66d7','ticks','c92139a5bb5cd6b7f464',NULL,'schedule/ticks/yearly-2027-01-03T02:49:27Z','ae1c32f1b80cb4510a604089a93704aa',NULL,'done','SUCCESS',NULL,'1','first',0,0.0,0,0,0,NULL,NULL,1798944567.837,1798944568.612,NULL,NULL,NULL,NULL,'{"schedule":"yearly","scheduled_at":"2027-01-03T02:49:27Z"}',NULL,NULL,NULL,'["first","SUCCESS",1,0.000162,null,null,1798944568.612]
','{"wait":"tick","ran":["before"]}');
INSERT INTO "ecluse_messages" VALUES(2,'01a2d973c7b57f032c77758ae6fd9ac9','jobs','finished',0,NULL,'9f5e4864c2034f3205b044c1518d83d0',NULL,'done','SUCCESS',NULL,'1','last',0,0.0,0,0,0,NULL,NULL,1798944573.365,1798944575.225,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'["first","SUCCESS",1,0.000146,null,null,1798944574.062]
["both","SUCCESS",1,0.000206,null,null,1798944574.405]
["sign-off","SKIPPED",1,0.000068,null,null,1798944574.651]
["work","SUCCESS",1,0.000119,null,null,1798944574.911]
["last","SUCCESS",1,0.00272,null,null,1798944575.225]
','{"wait":"finished","ran":["before","before","before","before","before"]}');
INSERT INTO "ecluse_messages" VALUES(3,'01a2d973cf3c4788e9a4575f0104f173','jobs','approval',0,NULL,'b26f9b7addd3fe1ed7fad9de04b41014',NULL,'awaiting','AWAITING_APPROVAL','pipeline/jobs/approval','1','sign-off',1,3.56800001100054942071e-05,0,0,0,NULL,NULL,1798944575.36,NULL,'01a2d973-d2b5-70f0-8414-c0ef4094cfb8',NULL,NULL,NULL,NULL,NULL,NULL,NULL,'["first","SUCCESS",1,0.000113,null,null,1798944575.886]
["both","SUCCESS",1,0.001159,null,null,1798944576.097]
','{"wait":"approval","ran":["before","before","before"]}');
INSERT INTO "ecluse_messages" VALUES(4,'01a2d973d35576b296d6cc68ba37356c','jobs','dead-letter',0,NULL,'fef23a060ce914430a32db71eb1fe8cb','k','dead','FAILURE',NULL,'1','work',1,6.35830000646819826216e-04,0,0,0,NULL,NULL,1798944576.366,1798944577.329,NULL,'work','PermanentError','{"type":"PermanentError","message":"no such article","traceback":"Traceback (most recent call last):\n  File \"ecluse/pipelines/attempt.py\", line 107, in run\n    outcomes = await work(calls)\n               ^^^^^^^^^^^^^^^^^\n  File \"ecluse/pipelines/attempt.py\", line 123, in _single\n    return [self._passed(await returned if handler.is_async else returned, call)]\n                         ^^^^^^^^^^^^^^\n  File \"tests/upgrades/app.py\", line 49, in work\n    raise PermanentError(\"no such article\")\necluse.pipelines.exceptions.PermanentError: no such article\n"}',NULL,NULL,NULL,NULL,'["first","SUCCESS",1,0.000131,null,null,1798944576.801]
["both","SUCCESS",1,0.000176,null,null,1798944576.945]
["sign-off","SKIPPED",1,0.000052,null,null,1798944577.137]
','{"wait":"dead letter","ran":["before","before","before"]}');
INSERT INTO "ecluse_messages" VALUES(5,'01a2d973d78226ca2dfa4bc9be3b2d41','jobs','its-key',0,NULL,'ecf300bb8e1923969eb4ec91a41d6c35','k','blocked','PENDING',NULL,NULL,NULL,0,0.0,0,0,0,NULL,NULL,1798944577.41,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'','{"wait":"its key","ran":[]}');
INSERT INTO "ecluse_messages" VALUES(6,'01a2d973d79e3192be2b9f9501d1aab5','narrow','stopped-stage',0,NULL,'11b100085079c72b6f9fd19fe80edae6',NULL,'driven','PENDING','pipeline/narrow/stopped-stage','1','last',0,0.0,0,0,0,NULL,NULL,1798944577.439,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'["first","SUCCESS",1,0.000107,null,null,1798944577.759]
','{"wait":"stopped stage","ran":["before"]}');
INSERT INTO "ecluse_messages" VALUES(7,'01a2d973d92c141ae805e09d3267b7b0','narrow','room',0,NULL,'c6451b77e8982f9ada1bbe29ac98a675',NULL,'driven','PENDING','pipeline/narrow/room','1','first',0,0.0,0,0,0,NULL,NULL,1798944577.864,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'','{"wait":"room","ran":[]}');
INSERT INTO "ecluse_messages" VALUES(8,'01a2d973da9b3cf3f064fbb5e4510676','jobs','woken',0,NULL,'f9ff21e6f93b5440c20ff2e63d7580c3',NULL,'driven','PENDING','pipeline/jobs/woken','1','last',0,0.0,0,0,0,NULL,NULL,1798944578.205,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'["first","SUCCESS",1,0.001494,null,null,1798944578.415]
["both","SUCCESS",1,0.000184,null,null,1798944578.5]
["sign-off","SKIPPED",1,0.000055,null,null,1798944578.763]
["work","SUCCESS",1,0.010501,null,null,1798944578.939]
','{"wait":"woken","ran":["before","before","before","before"]}');
INSERT INTO "ecluse_messages" VALUES(9,'01a2d973da9b3cf3f064fbb5e4510677','jobs','woken',1,NULL,'07cdbb794df933c213a3e4ea9272ec36',NULL,'done','CANCELLED',NULL,'1','last',0,0.0,0,0,0,NULL,NULL,1798944578.205,1798944578.95,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'["first","SUCCESS",1,0.000033,null,null,1798944578.415]
["both","SUCCESS",1,0.000081,null,null,1798944578.5]
["sign-off","SKIPPED",1,9e-6,null,null,1798944578.763]
["work","SUCCESS",1,0.000129,null,null,1798944578.939]
','{"wait":"cancelled","ran":["before","before","before","before"]}');
INSERT INTO "ecluse_messages" VALUES(10,'01a2d973df6e6b21e8ed021d1d0c947c','jobs','branch',0,NULL,'43d0fdcc5c26efd62aafe68ccdb62679',NULL,'driven','PENDING','pipeline/jobs/branch','1','both',0,1.88809999599470756948e-04,0,0,0,NULL,1798944592.178,1798944579.507,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'{"quick":["\"before\"",{}]}','["first","SUCCESS",1,0.005587,null,null,1798944579.875]
','{"wait":"branch","ran":["before"]}');
INSERT INTO "ecluse_messages" VALUES(11,'01a2d973e26f528b45f8835525843550','jobs','retry',0,NULL,'f11e2a886512dccc81934dc344c2d574',NULL,'driven','PENDING','pipeline/jobs/retry','1','work',1,9.19100002647610381246e-05,0,0,0,NULL,1798944592.902,1798944580.207,NULL,NULL,NULL,'ConnectionError','{"type":"ConnectionError","message":"the warehouse is down","traceback":"Traceback (most recent call last):\n  File \"ecluse/pipelines/attempt.py\", line 107, in run\n    outcomes = await work(calls)\n               ^^^^^^^^^^^^^^^^^\n  File \"ecluse/pipelines/attempt.py\", line 123, in _single\n    return [self._passed(await returned if handler.is_async else returned, call)]\n                         ^^^^^^^^^^^^^^\n  File \"tests/upgrades/app.py\", line 47, in work\n    raise ConnectionError(\"the warehouse is down\")\nConnectionError: the warehouse is down\n"}',NULL,NULL,NULL,NULL,'["first","SUCCESS",1,0.000105,null,null,1798944580.416]
["both","SUCCESS",1,0.000213,null,null,1798944580.544]
["sign-off","SKIPPED",1,0.000045,null,null,1798944580.641]
','{"wait":"retry","ran":["before","before","before"]}');
INSERT INTO "ecluse_messages" VALUES(12,'01a2d973e53d3b290b51fa2a74f656f0','jobs','dead-worker',0,NULL,'5c723eb8e6302fa628a252918ba6d95e',NULL,'driven','PENDING','pipeline/jobs/dead-worker','1','work',0,0.0,0,0,0,NULL,NULL,1798944580.925,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'["first","SUCCESS",1,0.00011,null,null,1798944581.151]
["both","SUCCESS",1,0.000215,null,null,1798944581.405]
["sign-off","SKIPPED",1,0.000046,null,null,1798944581.622]
','{"wait":"dead worker","ran":["before","before","before"]}');
INSERT INTO "ecluse_messages" VALUES(13,'01a2d973e8823fcbfbbd67cfe84a2702','jobs','slot',0,NULL,'b58e9c658bb8012906c10fe82637abf1',NULL,'driven','PENDING','pipeline/jobs/slot','1','work',0,0.0,0,0,0,NULL,NULL,1798944581.772,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'["first","SUCCESS",1,0.000095,null,null,1798944582.005]
["both","SUCCESS",1,0.000194,null,null,1798944582.079]
["sign-off","SKIPPED",1,0.000048,null,null,1798944582.181]
','{"wait":"slot","ran":["before","before","before"]}');
INSERT INTO "ecluse_messages" VALUES(14,'01a2d973eade12af156f9f3eb8e46097','jobs','dispatcher',0,NULL,'281ae8d182962cc6557d3dda41de32df',NULL,'ready','PENDING',NULL,NULL,NULL,0,0.0,0,0,0,NULL,NULL,1798944582.367,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'','{"wait":"dispatcher","ran":[]}');
INSERT INTO "ecluse_messages" VALUES(15,'01a2d973eae550c2c6c8ee5c3c52a975','jobs','callers-transaction',0,NULL,'03c3aa6b5ddd1f49c7ef54d2b1a5a587',NULL,'new','PENDING',NULL,NULL,NULL,0,0.0,0,0,0,NULL,NULL,1798944582.374,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'','{"wait":"caller''s transaction","ran":[]}');
CREATE TABLE ecluse_pipelines (
	name TEXT NOT NULL, 
	running BOOLEAN NOT NULL, 
	definition TEXT NOT NULL, 
	ledger TEXT NOT NULL, 
	CONSTRAINT ecluse_pipelines_pkey PRIMARY KEY (name)
);
INSERT INTO "ecluse_pipelines" VALUES('jobs',1,'{"description":"","enabled":true,"stages":[{"name":"first","kind":"stage","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"batch_size":null,"aliases":[],"enabled":true}},{"name":"both","kind":"parallel","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"batch_size":null,"aliases":[],"enabled":true}},{"name":"sign-off","kind":"approval","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"batch_size":null,"aliases":[],"enabled":true}},{"name":"work","kind":"stage","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":12.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"batch_size":null,"aliases":[],"enabled":true}},{"name":"last","kind":"stage","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"batch_size":null,"aliases":[],"enabled":true}}],"schedules":[]}','{"submitted":11,"ended":{"SUCCESS":{"count":1,"seconds":1.8599998950958252},"FAILURE":{"count":1,"seconds":0.9630000591278076},"CANCELLED":{"count":1,"seconds":0.7450001239776611}},"ended_by_period":{"119929638":3},"workflows":6,"part_filled_at":0.0,"paused":["last"],"plans":{"1":{"stages":["first","both","sign-off","work","last"],"approvals":["sign-off"]}},"stages":{"":{"held":{"blocked":1,"ready":1},"causes":{},"steps":{},"retries":0,"dead_letters":0,"abandoned":0,"calls":{"count":0,"seconds":0.0},"mean_seconds":null,"buckets":{},"next_call_at":0.0},"first":{"held":{},"causes":{},"steps":{"SUCCESS":{"count":9,"seconds":0.007815410001057899}},"retries":0,"dead_letters":0,"abandoned":0,"calls":{"count":9,"seconds":0.007815410001057899},"mean_seconds":0.0008683788890064331,"buckets":{"-51":1,"-52":2,"-38":1,"-60":1,"-30":1,"-53":3},"next_call_at":0.0},"both":{"held":{"driven":1},"causes":{},"steps":{"SUCCESS":{"count":8,"seconds":0.002427670000543003}},"retries":0,"dead_letters":0,"abandoned":0,"calls":{"count":9,"seconds":0.0026164800001424737},"mean_seconds":0.00029072000001583044,"buckets":{"-49":5,"-39":1,"-50":2,"-54":1},"next_call_at":0.0},"sign-off":{"held":{"awaiting":1},"causes":{},"steps":{"SKIPPED":{"count":7,"seconds":0.0003234900004827068}},"retries":0,"dead_letters":0,"abandoned":0,"calls":{"count":8,"seconds":0.0003591700005927123},"mean_seconds":0.00004489625007408905,"buckets":{"-55":1,"-59":1,"-57":3,"-67":1,"-58":2},"next_call_at":0.0},"work":{"held":{"dead":1,"driven":3},"causes":{"PermanentError":1},"steps":{"SUCCESS":{"count":3,"seconds":0.010749089999990247},"FAILURE":{"count":1,"seconds":0.0006358300006468198}},"retries":1,"dead_letters":1,"abandoned":0,"calls":{"count":5,"seconds":0.011476830000901828},"mean_seconds":0.0022953660001803658,"buckets":{"-52":2,"-42":1,"-26":1,"-54":1},"next_call_at":0.0},"last":{"held":{"driven":1},"causes":{},"steps":{"SUCCESS":{"count":1,"seconds":0.002719509999224101}},"retries":0,"dead_letters":0,"abandoned":0,"calls":{"count":1,"seconds":0.002719509999224101},"mean_seconds":0.002719509999224101,"buckets":{"-34":1},"next_call_at":0.0}},"claims":{"247efae83665367d":{"workflow_id":"pipeline/jobs/dead-worker","worker":"d6862df05e42","stage":"work","names":["work"],"next":"last","seqs":[12],"slots":1,"wanted":1,"batch_size":1,"expires_at":1798944584.707,"alone":false,"revoked":false}},"waiters":[]}');
INSERT INTO "ecluse_pipelines" VALUES('narrow',1,'{"description":"","enabled":true,"stages":[{"name":"first","kind":"stage","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"batch_size":null,"aliases":[],"enabled":true}},{"name":"last","kind":"stage","description":"","enabled":true,"options":{"concurrency":1,"queue_size":1,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"batch_size":null,"aliases":[],"enabled":true}}],"schedules":[]}','{"submitted":2,"ended":{},"ended_by_period":{},"workflows":2,"part_filled_at":0.0,"paused":["last"],"plans":{"1":{"stages":["first","last"],"approvals":[]}},"stages":{"":{"held":{},"causes":{},"steps":{},"retries":0,"dead_letters":0,"abandoned":0,"calls":{"count":0,"seconds":0.0},"mean_seconds":null,"buckets":{},"next_call_at":0.0},"first":{"held":{"driven":1},"causes":{},"steps":{"SUCCESS":{"count":1,"seconds":0.00010663000011845725}},"retries":0,"dead_letters":0,"abandoned":0,"calls":{"count":1,"seconds":0.00010663000011845725},"mean_seconds":0.00010663000011845725,"buckets":{"-53":1},"next_call_at":0.0},"last":{"held":{"driven":1},"causes":{},"steps":{},"retries":0,"dead_letters":0,"abandoned":0,"calls":{"count":0,"seconds":0.0},"mean_seconds":null,"buckets":{},"next_call_at":0.0}},"claims":{},"waiters":[{"stage":"first","worker":"d6862df05e42","since":1798944579.202,"until":1798944583.795,"for_slot":false}]}');
INSERT INTO "ecluse_pipelines" VALUES('ticks',1,'{"description":"","enabled":true,"stages":[{"name":"first","kind":"stage","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"batch_size":null,"aliases":[],"enabled":true}}],"schedules":["yearly"]}','{"submitted":1,"ended":{"SUCCESS":{"count":1,"seconds":0.7750000953674316}},"ended_by_period":{"119929637":1},"workflows":0,"part_filled_at":0.0,"paused":[],"plans":{"1":{"stages":["first"],"approvals":[]}},"stages":{"":{"held":{},"causes":{},"steps":{},"retries":0,"dead_letters":0,"abandoned":0,"calls":{"count":0,"seconds":0.0},"mean_seconds":null,"buckets":{},"next_call_at":0.0},"first":{"held":{},"causes":{},"steps":{"SUCCESS":{"count":1,"seconds":0.00016155000048456714}},"retries":0,"dead_letters":0,"abandoned":0,"calls":{"count":1,"seconds":0.00016155000048456714},"mean_seconds":0.00016155000048456714,"buckets":{"-50":1},"next_call_at":0.0}},"claims":{},"waiters":[]}');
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
INSERT INTO "ecluse_workers" VALUES('d6862df05e42','{"jobs":["first","both","sign-off","work","last"],"narrow":["first","last"],"ticks":["first"]}',1798944584.64);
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
INSERT INTO "ecluse_workflows" VALUES('pipeline/jobs/approval','jobs','approval','1',1798944575.404,1798944581.206,0);
INSERT INTO "ecluse_workflows" VALUES('pipeline/narrow/stopped-stage','narrow','stopped-stage','1',1798944577.479,0.0,0);
INSERT INTO "ecluse_workflows" VALUES('pipeline/narrow/room','narrow','room','1',1798944578.217,0.0,0);
INSERT INTO "ecluse_workflows" VALUES('pipeline/jobs/woken','jobs','woken','1',1798944578.249,0.0,0);
INSERT INTO "ecluse_workflows" VALUES('pipeline/jobs/branch','jobs','branch','1',1798944579.723,0.0,0);
INSERT INTO "ecluse_workflows" VALUES('pipeline/jobs/retry','jobs','retry','1',1798944580.268,0.0,0);
INSERT INTO "ecluse_workflows" VALUES('pipeline/jobs/dead-worker','jobs','dead-worker','1',1798944580.971,0.0,0);
INSERT INTO "ecluse_workflows" VALUES('pipeline/jobs/slot','jobs','slot','1',1798944581.79,0.0,0);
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
INSERT INTO "workflow_definitions" VALUES('01a2d973-062b-780d-89f9-946bef31a01c','acme','manager',1,'E',NULL,0,1,'2027-01-03 02:48:43.851000',NULL);
INSERT INTO "workflow_definitions" VALUES('01a2d973-0708-706c-bb4c-38127d73d71a','acme','board',1,'E',NULL,0,1,'2027-01-03 02:48:44.040000',NULL);
INSERT INTO "workflow_definitions" VALUES('01a2d973-071f-7602-adaf-3904f694bc40','acme','two',1,'E',NULL,0,1,'2027-01-03 02:48:44.063000',NULL);
INSERT INTO "workflow_definitions" VALUES('01a2d973-0734-7b12-8e26-dbc587af423e','acme','deadline',1,'E',NULL,0,1,'2027-01-03 02:48:44.085000',NULL);
INSERT INTO "workflow_definitions" VALUES('01a2d973-0749-702a-a1d5-f391edeb5162','acme','reminder',1,'E',NULL,0,1,'2027-01-03 02:48:44.114000',NULL);
INSERT INTO "workflow_definitions" VALUES('01a2d973-075e-7eb1-b008-e0b6a04a72ca','acme','legal',1,'E',NULL,0,1,'2027-01-03 02:48:44.127000',NULL);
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
INSERT INTO "workflow_directories" VALUES('acme','01a2d973-c4d5-7b3a-bdaa-0cdf6faeb77d',NULL,NULL);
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
INSERT INTO "workflow_events" VALUES('acme',1,'01a2d973-7862-705b-b7b3-b874d6642e01','approval.started','2027-01-03 02:49:13.015000','ana',NULL,'{"entity_type":"E","entity_id":"own directory","status":"PENDING","step":null,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',2,'01a2d973-7862-705b-b7b3-b874d6642e01','step.assigned','2027-01-03 02:49:13.420000',NULL,NULL,'{"entity_type":"E","entity_id":"own directory","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":["bob"],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',3,'01a2d973-7862-705b-b7b3-b874d6642e01','step.approved','2027-01-03 02:49:13.496000','bob',NULL,'{"entity_type":"E","entity_id":"own directory","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":["bob"],"reason":null,"action_id":"01a2d973-7a18-777e-a15c-76e957e1090e","refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',4,'01a2d973-7862-705b-b7b3-b874d6642e01','step.assigned','2027-01-03 02:49:13.775000',NULL,NULL,'{"entity_type":"E","entity_id":"own directory","status":"IN_PROGRESS","step":2,"on_behalf_of":null,"to":null,"assignees":["hana"],"approved_by":["bob"],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',5,'01a2d973-b1fa-7161-8169-a44e7433b858','approval.started','2027-01-03 02:49:27.801000','ana',NULL,'{"entity_type":"E","entity_id":"closed","status":"PENDING","step":null,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',6,'01a2d973-b1fa-7161-8169-a44e7433b858','step.assigned','2027-01-03 02:49:28.151000',NULL,NULL,'{"entity_type":"E","entity_id":"closed","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":["bob"],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',7,'01a2d973-b1fa-7161-8169-a44e7433b858','step.rejected','2027-01-03 02:49:28.428000','bob',NULL,'{"entity_type":"E","entity_id":"closed","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":"01a2d973-b46c-7c12-b54e-603cc81a3f49","refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',8,'01a2d973-b1fa-7161-8169-a44e7433b858','approval.closed','2027-01-03 02:49:28.713000','bob',NULL,'{"entity_type":"E","entity_id":"closed","status":"REJECTED","step":1,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":"bob rejected step 1 (Direct_Manager)","action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',9,'01a2d973-b6a4-7749-b595-cfec6c5debed','approval.started','2027-01-03 02:49:28.996000','ana',NULL,'{"entity_type":"E","entity_id":"person","status":"PENDING","step":null,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',10,'01a2d973-b6a4-7749-b595-cfec6c5debed','step.assigned','2027-01-03 02:49:29.157000',NULL,NULL,'{"entity_type":"E","entity_id":"person","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":["bob"],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',11,'01a2d973-b769-7726-bcc7-f4329828a9c7','approval.started','2027-01-03 02:49:29.193000','ana',NULL,'{"entity_type":"E","entity_id":"reminder","status":"PENDING","step":null,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',12,'01a2d973-b769-7726-bcc7-f4329828a9c7','step.assigned','2027-01-03 02:49:29.293000',NULL,NULL,'{"entity_type":"E","entity_id":"reminder","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":["bob"],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',13,'01a2d973-b7ee-7ea2-bb54-061862f2eb49','approval.started','2027-01-03 02:49:29.322000','ana',NULL,'{"entity_type":"E","entity_id":"quorum","status":"PENDING","step":null,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',14,'01a2d973-b7ee-7ea2-bb54-061862f2eb49','step.assigned','2027-01-03 02:49:29.476000',NULL,NULL,'{"entity_type":"E","entity_id":"quorum","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":["b1","b2","b3"],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',15,'01a2d973-b7ee-7ea2-bb54-061862f2eb49','step.voted','2027-01-03 02:49:29.569000','b1',NULL,'{"entity_type":"E","entity_id":"quorum","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":"01a2d973-b8e2-70b1-9aec-b048bd4e668a","refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',16,'01a2d973-b9c6-70bc-b060-258e6a15803a','approval.started','2027-01-03 02:49:29.797000','ana',NULL,'{"entity_type":"E","entity_id":"delegate","status":"PENDING","step":null,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',17,'01a2d973-b9c6-70bc-b060-258e6a15803a','step.assigned','2027-01-03 02:49:29.919000',NULL,NULL,'{"entity_type":"E","entity_id":"delegate","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":["bob"],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',18,'01a2d973-b9c6-70bc-b060-258e6a15803a','step.delegated','2027-01-03 02:49:30.041000','bob',NULL,'{"entity_type":"E","entity_id":"delegate","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":"eve","assignees":[],"approved_by":[],"reason":null,"action_id":"01a2d973-bab9-728b-ab64-c346597b33a0","refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',19,'01a2d973-b9c6-70bc-b060-258e6a15803a','step.assigned','2027-01-03 02:49:30.177000',NULL,NULL,'{"entity_type":"E","entity_id":"delegate","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":["eve"],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',20,'01a2d973-bc1c-7b54-9531-8998c926faf5','approval.started','2027-01-03 02:49:30.385000','ana',NULL,'{"entity_type":"E","entity_id":"signalled","status":"PENDING","step":null,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',21,'01a2d973-bc1c-7b54-9531-8998c926faf5','step.assigned','2027-01-03 02:49:30.621000',NULL,NULL,'{"entity_type":"E","entity_id":"signalled","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":["bob"],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',22,'01a2d973-bc1c-7b54-9531-8998c926faf5','step.approved','2027-01-03 02:49:32.092000','bob',NULL,'{"entity_type":"E","entity_id":"signalled","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":["bob"],"reason":null,"action_id":"e9b03ac7-bef8-4a05-bee7-46002406e412","refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',23,'01a2d973-bc1c-7b54-9531-8998c926faf5','step.assigned','2027-01-03 02:49:32.092000',NULL,NULL,'{"entity_type":"E","entity_id":"signalled","status":"IN_PROGRESS","step":2,"on_behalf_of":null,"to":null,"assignees":["hana"],"approved_by":["bob"],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',24,'01a2d973-c30c-7793-aab7-e1fb3ad0560a','approval.started','2027-01-03 02:49:32.172000','ana',NULL,'{"entity_type":"E","entity_id":"nobody eligible","status":"PENDING","step":null,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',25,'01a2d973-c30c-7793-aab7-e1fb3ad0560a','step.assigned','2027-01-03 02:49:32.577000',NULL,NULL,'{"entity_type":"E","entity_id":"nobody eligible","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":["lea"],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',26,'01a2d973-c30c-7793-aab7-e1fb3ad0560a','step.unassigned','2027-01-03 02:49:33.293000',NULL,NULL,'{"entity_type":"E","entity_id":"nobody eligible","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":"nobody is eligible: role LEGAL (lea is inactive)","action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',27,'01a2d973-d2b5-70f0-8414-c0ef4094cfb8','approval.started','2027-01-03 02:49:36.180000','ana',NULL,'{"entity_type":"E","entity_id":"01a2d973cf3c4788e9a4575f0104f173","status":"PENDING","step":null,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',28,'01a2d973-d2b5-70f0-8414-c0ef4094cfb8','step.assigned','2027-01-03 02:49:36.533000',NULL,NULL,'{"entity_type":"E","entity_id":"01a2d973cf3c4788e9a4575f0104f173","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":["bob"],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',29,'01a2d973-dd97-7e42-8ba2-f1c4a1f0f1bc','approval.started','2027-01-03 02:49:38.967000','ana',NULL,'{"entity_type":"E","entity_id":"deadline","status":"PENDING","step":null,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',30,'01a2d973-dd97-7e42-8ba2-f1c4a1f0f1bc','step.assigned','2027-01-03 02:49:39.325000',NULL,NULL,'{"entity_type":"E","entity_id":"deadline","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":["bob"],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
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
INSERT INTO "workflow_instances" VALUES('01a2d973-7862-705b-b7b3-b874d6642e01','acme','01a2d973-071f-7602-adaf-3904f694bc40','E','own directory','ana','ana',NULL,'{}','IN_PROGRESS',2,NULL,0,0,'2027-01-03 02:49:13.015000',NULL,4,NULL,NULL,1798944580.354);
INSERT INTO "workflow_instances" VALUES('01a2d973-b1fa-7161-8169-a44e7433b858','acme','01a2d973-062b-780d-89f9-946bef31a01c','E','closed','ana','ana',NULL,'{}','REJECTED',NULL,NULL,0,0,'2027-01-03 02:49:27.801000','2027-01-03 02:49:28.713000',8,NULL,NULL,1798944567.801);
INSERT INTO "workflow_instances" VALUES('01a2d973-b6a4-7749-b595-cfec6c5debed','acme','01a2d973-062b-780d-89f9-946bef31a01c','E','person','ana','ana',NULL,'{}','IN_PROGRESS',1,NULL,0,0,'2027-01-03 02:49:28.996000',NULL,10,NULL,NULL,1798944580.354);
INSERT INTO "workflow_instances" VALUES('01a2d973-b769-7726-bcc7-f4329828a9c7','acme','01a2d973-0749-702a-a1d5-f391edeb5162','E','reminder','ana','ana',NULL,'{}','IN_PROGRESS',1,NULL,0,0,'2027-01-03 02:49:29.193000',NULL,12,NULL,NULL,1798944580.354);
INSERT INTO "workflow_instances" VALUES('01a2d973-b7ee-7ea2-bb54-061862f2eb49','acme','01a2d973-0708-706c-bb4c-38127d73d71a','E','quorum','ana','ana',NULL,'{}','IN_PROGRESS',1,NULL,0,0,'2027-01-03 02:49:29.322000',NULL,15,NULL,NULL,1798944580.354);
INSERT INTO "workflow_instances" VALUES('01a2d973-b9c6-70bc-b060-258e6a15803a','acme','01a2d973-062b-780d-89f9-946bef31a01c','E','delegate','ana','ana',NULL,'{}','IN_PROGRESS',1,NULL,0,0,'2027-01-03 02:49:29.797000',NULL,19,NULL,NULL,1798944580.354);
INSERT INTO "workflow_instances" VALUES('01a2d973-bc1c-7b54-9531-8998c926faf5','acme','01a2d973-071f-7602-adaf-3904f694bc40','E','signalled','ana','ana',NULL,'{}','IN_PROGRESS',2,NULL,0,0,'2027-01-03 02:49:30.385000',NULL,23,NULL,NULL,1798944580.354);
INSERT INTO "workflow_instances" VALUES('01a2d973-c30c-7793-aab7-e1fb3ad0560a','acme','01a2d973-075e-7eb1-b008-e0b6a04a72ca','E','nobody eligible','ana','ana',NULL,'{}','IN_PROGRESS',1,NULL,1,1,'2027-01-03 02:49:32.172000',NULL,26,NULL,NULL,1798944580.354);
INSERT INTO "workflow_instances" VALUES('01a2d973-d2b5-70f0-8414-c0ef4094cfb8','acme','01a2d973-062b-780d-89f9-946bef31a01c','E','01a2d973cf3c4788e9a4575f0104f173','ana','ana',NULL,'{}','IN_PROGRESS',1,NULL,0,0,'2027-01-03 02:49:36.180000',NULL,28,NULL,NULL,1798944580.354);
INSERT INTO "workflow_instances" VALUES('01a2d973-dd97-7e42-8ba2-f1c4a1f0f1bc','acme','01a2d973-0734-7b12-8e26-dbc587af423e','E','deadline','ana','ana',NULL,'{}','IN_PROGRESS',1,'2027-01-03 02:49:51.325000',0,0,'2027-01-03 02:49:38.967000',NULL,30,NULL,NULL,1798944578.967);
INSERT INTO "workflow_instances" VALUES('01a2d973-eaee-7eb7-b192-72edff041bed','acme','01a2d973-062b-780d-89f9-946bef31a01c','E','stored decision','ana','ana',NULL,'{}','PENDING',1,NULL,0,0,'2027-01-03 02:49:42.382000',NULL,0,'[{"id":"01a2d973-eafb-73f9-ae5e-a8726a7d8278","at":"2027-01-03T02:49:42.395000Z","verb":"approve","actor":"bob","step":1,"comment":null,"to":null,"from_":null}]',1798944582.382,1798944582.382);
INSERT INTO "workflow_instances" VALUES('01a2d973-eb2e-784c-a281-3a280562b314','acme','01a2d973-062b-780d-89f9-946bef31a01c','E','unstarted','ana','ana',NULL,'{}','PENDING',1,NULL,0,0,'2027-01-03 02:49:42.446000',NULL,0,NULL,1798944582.446,1798944582.446);
CREATE TABLE workflow_participants (
	tenant_id TEXT NOT NULL, 
	person TEXT NOT NULL, 
	instance_id TEXT NOT NULL, 
	step INTEGER, 
	urgency BIGINT, 
	CONSTRAINT workflow_participants_pkey PRIMARY KEY (tenant_id, person, instance_id)
);
INSERT INTO "workflow_participants" VALUES('acme','ana','01a2d973-7862-705b-b7b3-b874d6642e01',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','bob','01a2d973-7862-705b-b7b3-b874d6642e01',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','hana','01a2d973-7862-705b-b7b3-b874d6642e01',2,101798944553775000);
INSERT INTO "workflow_participants" VALUES('acme','ana','01a2d973-b1fa-7161-8169-a44e7433b858',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','bob','01a2d973-b1fa-7161-8169-a44e7433b858',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','ana','01a2d973-b6a4-7749-b595-cfec6c5debed',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','bob','01a2d973-b6a4-7749-b595-cfec6c5debed',1,101798944569157000);
INSERT INTO "workflow_participants" VALUES('acme','ana','01a2d973-b769-7726-bcc7-f4329828a9c7',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','bob','01a2d973-b769-7726-bcc7-f4329828a9c7',1,101798944569293000);
INSERT INTO "workflow_participants" VALUES('acme','ana','01a2d973-b7ee-7ea2-bb54-061862f2eb49',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','b1','01a2d973-b7ee-7ea2-bb54-061862f2eb49',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','b2','01a2d973-b7ee-7ea2-bb54-061862f2eb49',1,101798944569476000);
INSERT INTO "workflow_participants" VALUES('acme','b3','01a2d973-b7ee-7ea2-bb54-061862f2eb49',1,101798944569476000);
INSERT INTO "workflow_participants" VALUES('acme','ana','01a2d973-b9c6-70bc-b060-258e6a15803a',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','bob','01a2d973-b9c6-70bc-b060-258e6a15803a',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','eve','01a2d973-b9c6-70bc-b060-258e6a15803a',1,101798944569919000);
INSERT INTO "workflow_participants" VALUES('acme','ana','01a2d973-bc1c-7b54-9531-8998c926faf5',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','bob','01a2d973-bc1c-7b54-9531-8998c926faf5',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','hana','01a2d973-bc1c-7b54-9531-8998c926faf5',2,101798944572092000);
INSERT INTO "workflow_participants" VALUES('acme','ana','01a2d973-c30c-7793-aab7-e1fb3ad0560a',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','lea','01a2d973-c30c-7793-aab7-e1fb3ad0560a',1,NULL);
INSERT INTO "workflow_participants" VALUES('acme','ana','01a2d973-d2b5-70f0-8414-c0ef4094cfb8',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','bob','01a2d973-d2b5-70f0-8414-c0ef4094cfb8',1,101798944576533000);
INSERT INTO "workflow_participants" VALUES('acme','ana','01a2d973-dd97-7e42-8ba2-f1c4a1f0f1bc',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','bob','01a2d973-dd97-7e42-8ba2-f1c4a1f0f1bc',1,1798944591325000);
INSERT INTO "workflow_participants" VALUES('acme','ana','01a2d973-eaee-7eb7-b192-72edff041bed',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','ana','01a2d973-eb2e-784c-a281-3a280562b314',NULL,NULL);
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
INSERT INTO "workflow_step_definitions" VALUES('01a2d973-062b-780d-89f9-946bef31a01c',1,'Direct_Manager','DIRECT_MANAGER',0,'STOP','{}');
INSERT INTO "workflow_step_definitions" VALUES('01a2d973-0708-706c-bb4c-38127d73d71a',1,'Role','ROLE',0,'STOP','{"role":"BOARD","quorum":2}');
INSERT INTO "workflow_step_definitions" VALUES('01a2d973-071f-7602-adaf-3904f694bc40',1,'Direct_Manager','DIRECT_MANAGER',0,'STOP','{}');
INSERT INTO "workflow_step_definitions" VALUES('01a2d973-071f-7602-adaf-3904f694bc40',2,'Hr_Manager','HR_MANAGER',0,'STOP','{}');
INSERT INTO "workflow_step_definitions" VALUES('01a2d973-0734-7b12-8e26-dbc587af423e',1,'Direct_Manager','DIRECT_MANAGER',0,'STOP','{"due_in":"PT12S"}');
INSERT INTO "workflow_step_definitions" VALUES('01a2d973-0749-702a-a1d5-f391edeb5162',1,'Direct_Manager','DIRECT_MANAGER',0,'STOP','{"remind_every":"P30D"}');
INSERT INTO "workflow_step_definitions" VALUES('01a2d973-075e-7eb1-b008-e0b6a04a72ca',1,'Legal','ROLE',0,'STOP','{"role":"LEGAL"}');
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
INSERT INTO "workflow_step_instances" VALUES('01a2d973-7862-705b-b7b3-b874d6642e01',1,'Direct_Manager','APPROVED','2027-01-03 02:49:13.420000',NULL,'bob','2027-01-03 02:49:13.496000',NULL,'{"assignees":["bob"],"votes":[{"actor":"bob","seat":"bob","at":"2027-01-03T02:49:13.496000Z"}]}');
INSERT INTO "workflow_step_instances" VALUES('01a2d973-7862-705b-b7b3-b874d6642e01',2,'Hr_Manager','PENDING','2027-01-03 02:49:13.775000',NULL,NULL,NULL,NULL,'{"assignees":["hana"]}');
INSERT INTO "workflow_step_instances" VALUES('01a2d973-b1fa-7161-8169-a44e7433b858',1,'Direct_Manager','REJECTED','2027-01-03 02:49:28.151000',NULL,'bob','2027-01-03 02:49:28.428000',NULL,'{"assignees":["bob"]}');
INSERT INTO "workflow_step_instances" VALUES('01a2d973-b6a4-7749-b595-cfec6c5debed',1,'Direct_Manager','PENDING','2027-01-03 02:49:29.157000',NULL,NULL,NULL,NULL,'{"assignees":["bob"]}');
INSERT INTO "workflow_step_instances" VALUES('01a2d973-b769-7726-bcc7-f4329828a9c7',1,'Direct_Manager','PENDING','2027-01-03 02:49:29.293000',NULL,NULL,NULL,NULL,'{"assignees":["bob"],"remind_at":"2027-02-02T02:49:29.293000Z"}');
INSERT INTO "workflow_step_instances" VALUES('01a2d973-b7ee-7ea2-bb54-061862f2eb49',1,'Role','PENDING','2027-01-03 02:49:29.476000',NULL,NULL,NULL,NULL,'{"assignees":["b2","b3"],"votes":[{"actor":"b1","seat":"b1","at":"2027-01-03T02:49:29.569000Z"}]}');
INSERT INTO "workflow_step_instances" VALUES('01a2d973-b9c6-70bc-b060-258e6a15803a',1,'Direct_Manager','PENDING','2027-01-03 02:49:29.919000',NULL,NULL,NULL,NULL,'{"assignees":["eve"],"delegations":{"bob":"eve"},"delegated_whole":true}');
INSERT INTO "workflow_step_instances" VALUES('01a2d973-bc1c-7b54-9531-8998c926faf5',1,'Direct_Manager','APPROVED','2027-01-03 02:49:30.621000',NULL,'bob','2027-01-03 02:49:32.092000',NULL,'{"assignees":["bob"],"votes":[{"actor":"bob","seat":"bob","at":"2027-01-03T02:49:32.092000Z"}]}');
INSERT INTO "workflow_step_instances" VALUES('01a2d973-bc1c-7b54-9531-8998c926faf5',2,'Hr_Manager','PENDING','2027-01-03 02:49:32.092000',NULL,NULL,NULL,NULL,'{"assignees":["hana"]}');
INSERT INTO "workflow_step_instances" VALUES('01a2d973-c30c-7793-aab7-e1fb3ad0560a',1,'Legal','PENDING','2027-01-03 02:49:32.577000',NULL,NULL,NULL,NULL,'{"reason":"nobody is eligible: role LEGAL (lea is inactive)","awaited":["lea"]}');
INSERT INTO "workflow_step_instances" VALUES('01a2d973-d2b5-70f0-8414-c0ef4094cfb8',1,'Direct_Manager','PENDING','2027-01-03 02:49:36.533000',NULL,NULL,NULL,NULL,'{"assignees":["bob"]}');
INSERT INTO "workflow_step_instances" VALUES('01a2d973-dd97-7e42-8ba2-f1c4a1f0f1bc',1,'Direct_Manager','PENDING','2027-01-03 02:49:39.325000','2027-01-03 02:49:51.325000',NULL,NULL,NULL,'{"assignees":["bob"]}');
INSERT INTO "workflow_step_instances" VALUES('01a2d973-eaee-7eb7-b192-72edff041bed',1,'Direct_Manager','PENDING',NULL,NULL,NULL,NULL,NULL,'{}');
INSERT INTO "workflow_step_instances" VALUES('01a2d973-eb2e-784c-a281-3a280562b314',1,'Direct_Manager','PENDING',NULL,NULL,NULL,NULL,NULL,'{}');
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
INSERT INTO "workflow_subscriptions" VALUES('ecluse:pipelines','acme',30,0,NULL,1798944579.67,'01a2d973-df6e-70a0-a7b5-ae43680f1629');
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
INSERT INTO "workflow_totals" VALUES('acme',30,9,3,1824,3,3,3,3,3,3,3,3);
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
