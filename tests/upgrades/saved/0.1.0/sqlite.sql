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
INSERT INTO "ecluse_hints" VALUES(1,'92266a5c37fe417082132b5987b3ce55
directory');
INSERT INTO "ecluse_hints" VALUES(2,'92266a5c37fe417082132b5987b3ce55
approvals');
INSERT INTO "ecluse_hints" VALUES(3,'f325f84b586f468db5f29f4dabd4f861
approval-events
approval/01a2d996-f44a-748a-aa0a-84ca7883f07e');
INSERT INTO "ecluse_hints" VALUES(4,'f325f84b586f468db5f29f4dabd4f861
approval-events
approval/01a2d996-f44a-748a-aa0a-84ca7883f07e');
INSERT INTO "ecluse_hints" VALUES(5,'92266a5c37fe417082132b5987b3ce55
approvals');
INSERT INTO "ecluse_hints" VALUES(6,'bdba228816ad4d11b1cb91173046b300
approval-events
approval/01a2d997-0861-7cd5-989c-1a7877b2ca5a');
INSERT INTO "ecluse_hints" VALUES(7,'bdba228816ad4d11b1cb91173046b300
ready/ticks');
INSERT INTO "ecluse_hints" VALUES(8,'bdba228816ad4d11b1cb91173046b300
approval-events
approval/01a2d997-0861-7cd5-989c-1a7877b2ca5a');
INSERT INTO "ecluse_hints" VALUES(9,'92266a5c37fe417082132b5987b3ce55
approvals');
INSERT INTO "ecluse_hints" VALUES(10,'bdba228816ad4d11b1cb91173046b300
approval-events
approval/01a2d997-09a5-706e-bcfe-d9e2ea0f5385');
INSERT INTO "ecluse_hints" VALUES(11,'bdba228816ad4d11b1cb91173046b300
ended/01a2d99709312c9c08b24c38bca87984');
INSERT INTO "ecluse_hints" VALUES(12,'92266a5c37fe417082132b5987b3ce55
approvals');
INSERT INTO "ecluse_hints" VALUES(13,'bdba228816ad4d11b1cb91173046b300
approval-events
approval/01a2d997-0a3f-7119-bfb6-d47a7444d4d9');
INSERT INTO "ecluse_hints" VALUES(14,'92266a5c37fe417082132b5987b3ce55
approvals');
INSERT INTO "ecluse_hints" VALUES(15,'bdba228816ad4d11b1cb91173046b300
approval-events
approval/01a2d997-0b04-78aa-88fb-7c9db2f61f97');
INSERT INTO "ecluse_hints" VALUES(16,'bdba228816ad4d11b1cb91173046b300
approval-events
approval/01a2d997-0b04-78aa-88fb-7c9db2f61f97');
INSERT INTO "ecluse_hints" VALUES(17,'92266a5c37fe417082132b5987b3ce55
approvals');
INSERT INTO "ecluse_hints" VALUES(18,'bdba228816ad4d11b1cb91173046b300
approval-events
approval/01a2d997-0be2-7288-b196-143b9e7800da');
INSERT INTO "ecluse_hints" VALUES(19,'bdba228816ad4d11b1cb91173046b300
approval-events
approval/01a2d997-0be2-7288-b196-143b9e7800da');
INSERT INTO "ecluse_hints" VALUES(20,'92266a5c37fe417082132b5987b3ce55
approvals');
INSERT INTO "ecluse_hints" VALUES(21,'bdba228816ad4d11b1cb91173046b300
approval-events
approval/01a2d997-0cc8-7cb9-8c1e-0f12f879a5c1');
INSERT INTO "ecluse_hints" VALUES(22,'bdba228816ad4d11b1cb91173046b300
approval-events
approval/01a2d997-0cc8-7cb9-8c1e-0f12f879a5c1');
INSERT INTO "ecluse_hints" VALUES(23,'92266a5c37fe417082132b5987b3ce55
approvals');
INSERT INTO "ecluse_hints" VALUES(24,'bdba228816ad4d11b1cb91173046b300
approval-events
approval/01a2d997-0e3f-7583-bac0-b8cc7973b592');
INSERT INTO "ecluse_hints" VALUES(25,'92266a5c37fe417082132b5987b3ce55
directory');
INSERT INTO "ecluse_hints" VALUES(26,'bdba228816ad4d11b1cb91173046b300
approvals');
INSERT INTO "ecluse_hints" VALUES(27,'bdba228816ad4d11b1cb91173046b300
approval-events
approval/01a2d997-0e3f-7583-bac0-b8cc7973b592');
INSERT INTO "ecluse_hints" VALUES(28,'92266a5c37fe417082132b5987b3ce55
ready/jobs');
INSERT INTO "ecluse_hints" VALUES(29,'bdba228816ad4d11b1cb91173046b300
ended/01a2d9970fb03815a0d60d18cce69e1f');
INSERT INTO "ecluse_hints" VALUES(30,'92266a5c37fe417082132b5987b3ce55
ready/jobs');
INSERT INTO "ecluse_hints" VALUES(31,'bdba228816ad4d11b1cb91173046b300
approvals');
INSERT INTO "ecluse_hints" VALUES(32,'92266a5c37fe417082132b5987b3ce55
ready/jobs');
INSERT INTO "ecluse_hints" VALUES(33,'bdba228816ad4d11b1cb91173046b300
approval-events
approval/01a2d997-1284-7fad-ade3-b835fef2e7dc');
INSERT INTO "ecluse_hints" VALUES(34,'bdba228816ad4d11b1cb91173046b300
ended/01a2d997129f42f3978a0c109cedf4c7');
INSERT INTO "ecluse_hints" VALUES(35,'92266a5c37fe417082132b5987b3ce55
ready/jobs');
INSERT INTO "ecluse_hints" VALUES(36,'92266a5c37fe417082132b5987b3ce55
ready/narrow
freed/narrow
control/narrow');
INSERT INTO "ecluse_hints" VALUES(37,'92266a5c37fe417082132b5987b3ce55
ready/narrow');
INSERT INTO "ecluse_hints" VALUES(38,'bdba228816ad4d11b1cb91173046b300
freed/narrow');
INSERT INTO "ecluse_hints" VALUES(39,'bdba228816ad4d11b1cb91173046b300
freed/narrow');
INSERT INTO "ecluse_hints" VALUES(40,'92266a5c37fe417082132b5987b3ce55
ready/narrow');
INSERT INTO "ecluse_hints" VALUES(41,'92266a5c37fe417082132b5987b3ce55
control/jobs
freed/jobs
ready/jobs');
INSERT INTO "ecluse_hints" VALUES(42,'92266a5c37fe417082132b5987b3ce55
ready/jobs');
INSERT INTO "ecluse_hints" VALUES(43,'bdba228816ad4d11b1cb91173046b300
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(44,'bdba228816ad4d11b1cb91173046b300
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(45,'bdba228816ad4d11b1cb91173046b300
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(46,'bdba228816ad4d11b1cb91173046b300
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(47,'bdba228816ad4d11b1cb91173046b300
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(48,'bdba228816ad4d11b1cb91173046b300
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(49,'bdba228816ad4d11b1cb91173046b300
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(50,'bdba228816ad4d11b1cb91173046b300
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(51,'92266a5c37fe417082132b5987b3ce55
nudged
control/jobs
freed/jobs
ready/jobs
ended/01a2d99714ac2cb7d91a7ceee58d9442');
INSERT INTO "ecluse_hints" VALUES(52,'92266a5c37fe417082132b5987b3ce55
approvals');
INSERT INTO "ecluse_hints" VALUES(53,'bdba228816ad4d11b1cb91173046b300
approval-events
approval/01a2d997-15f2-7fd4-8ae1-57f6441c5458');
INSERT INTO "ecluse_hints" VALUES(54,'92266a5c37fe417082132b5987b3ce55
ready/jobs');
INSERT INTO "ecluse_hints" VALUES(55,'bdba228816ad4d11b1cb91173046b300
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(56,'bdba228816ad4d11b1cb91173046b300
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(57,'bdba228816ad4d11b1cb91173046b300
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(58,'bdba228816ad4d11b1cb91173046b300
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(59,'92266a5c37fe417082132b5987b3ce55
ready/jobs');
INSERT INTO "ecluse_hints" VALUES(60,'bdba228816ad4d11b1cb91173046b300
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(61,'bdba228816ad4d11b1cb91173046b300
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(62,'bdba228816ad4d11b1cb91173046b300
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(63,'bdba228816ad4d11b1cb91173046b300
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(64,'bdba228816ad4d11b1cb91173046b300
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(65,'bdba228816ad4d11b1cb91173046b300
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(66,'bdba228816ad4d11b1cb91173046b300
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(67,'bdba228816ad4d11b1cb91173046b300
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(68,'92266a5c37fe417082132b5987b3ce55
ready/jobs');
INSERT INTO "ecluse_hints" VALUES(69,'bdba228816ad4d11b1cb91173046b300
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(70,'bdba228816ad4d11b1cb91173046b300
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(71,'bdba228816ad4d11b1cb91173046b300
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(72,'bdba228816ad4d11b1cb91173046b300
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(73,'bdba228816ad4d11b1cb91173046b300
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(74,'bdba228816ad4d11b1cb91173046b300
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(75,'bdba228816ad4d11b1cb91173046b300
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(76,'92266a5c37fe417082132b5987b3ce55
ready/jobs');
INSERT INTO "ecluse_hints" VALUES(77,'bdba228816ad4d11b1cb91173046b300
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(78,'bdba228816ad4d11b1cb91173046b300
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(79,'bdba228816ad4d11b1cb91173046b300
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(80,'bdba228816ad4d11b1cb91173046b300
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(81,'bdba228816ad4d11b1cb91173046b300
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(82,'bdba228816ad4d11b1cb91173046b300
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(83,'92266a5c37fe417082132b5987b3ce55
ready/jobs');
INSERT INTO "ecluse_hints" VALUES(84,'
ready/jobs');
INSERT INTO "ecluse_hints" VALUES(85,'92266a5c37fe417082132b5987b3ce55
approvals');
INSERT INTO "ecluse_hints" VALUES(86,'92266a5c37fe417082132b5987b3ce55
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
INSERT INTO "ecluse_messages" VALUES(1,'01a2d99709312c9c08b24c38bca87984','ticks','0b61bb523921798d64c0',NULL,'schedule/ticks/yearly-2027-01-03T03:28:03Z','dbad2e4fc6ddae2c368c7b9f3001214a',NULL,'done','SUCCESS',NULL,'1','first',0,0.0,0,0,0,NULL,NULL,1798946883.89,1798946884.127,NULL,NULL,NULL,NULL,'{"schedule":"yearly","scheduled_at":"2027-01-03T03:28:03Z"}',NULL,NULL,NULL,'["first","SUCCESS",1,0.000296,null,null,1798946884.127]
','{"wait":"tick","ran":["before"]}');
INSERT INTO "ecluse_messages" VALUES(2,'01a2d9970fb03815a0d60d18cce69e1f','jobs','finished',0,NULL,'9f5e4864c2034f3205b044c1518d83d0',NULL,'done','SUCCESS',NULL,'1','last',0,0.0,0,0,0,NULL,NULL,1798946885.555,1798946886.099,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'["first","SUCCESS",1,0.000161,null,null,1798946885.726]
["both","SUCCESS",1,0.000651,null,null,1798946885.814]
["sign-off","SKIPPED",1,0.000057,null,null,1798946885.921]
["work","SUCCESS",1,0.000128,null,null,1798946886.01]
["last","SUCCESS",1,0.000126,null,null,1798946886.099]
','{"wait":"finished","ran":["before","before","before","before","before"]}');
INSERT INTO "ecluse_messages" VALUES(3,'01a2d99711e846af125d8da4c5f318cf','jobs','approval',0,NULL,'b26f9b7addd3fe1ed7fad9de04b41014',NULL,'awaiting','AWAITING_APPROVAL','pipeline/jobs/approval','1','sign-off',1,4.35399997513741254807e-05,0,0,0,NULL,NULL,1798946886.124,NULL,'01a2d997-1284-7fad-ade3-b835fef2e7dc',NULL,NULL,NULL,NULL,NULL,NULL,NULL,'["first","SUCCESS",1,0.000125,null,null,1798946886.221]
["both","SUCCESS",1,0.00155,null,null,1798946886.255]
','{"wait":"approval","ran":["before","before","before"]}');
INSERT INTO "ecluse_messages" VALUES(4,'01a2d997129f42f3978a0c109cedf4c7','jobs','dead-letter',0,NULL,'fef23a060ce914430a32db71eb1fe8cb','k','dead','FAILURE',NULL,'1','work',1,1.27950000205601099879e-04,0,0,0,NULL,NULL,1798946886.32,1798946886.599,NULL,'work','PermanentError','{"type":"PermanentError","message":"no such article","traceback":"Traceback (most recent call last):\n  File \"ecluse/pipelines/attempt.py\", line 107, in run\n    outcomes = await work(calls)\n               ^^^^^^^^^^^^^^^^^\n  File \"ecluse/pipelines/attempt.py\", line 124, in _single\n    self._passed(await handler.finish(returned) if handler.is_async else returned, call)\n                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^\n  File \"ecluse/pipelines/handler.py\", line 79, in finish\n    return await returned if inspect.isawaitable(returned) else returned\n           ^^^^^^^^^^^^^^\n  File \"tests/upgrades/app.py\", line 49, in work\n    raise PermanentError(\"no such article\")\necluse.pipelines.exceptions.PermanentError: no such article\n"}',NULL,NULL,NULL,NULL,'["first","SUCCESS",1,0.000141,null,null,1798946886.499]
["both","SUCCESS",1,0.000208,null,null,1798946886.543]
["sign-off","SKIPPED",1,0.000042,null,null,1798946886.571]
','{"wait":"dead letter","ran":["before","before","before"]}');
INSERT INTO "ecluse_messages" VALUES(5,'01a2d99713dd5aab65f7aafecc62897e','jobs','its-key',0,NULL,'ecf300bb8e1923969eb4ec91a41d6c35','k','blocked','PENDING',NULL,NULL,NULL,0,0.0,0,0,0,NULL,NULL,1798946886.621,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'','{"wait":"its key","ran":[]}');
INSERT INTO "ecluse_messages" VALUES(6,'01a2d99714120250fa3e2c0776e0a302','narrow','stopped-stage',0,NULL,'11b100085079c72b6f9fd19fe80edae6',NULL,'driven','PENDING','pipeline/narrow/stopped-stage','1','last',0,0.0,0,0,0,NULL,NULL,1798946886.674,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'["first","SUCCESS",1,0.000115,null,null,1798946886.785]
','{"wait":"stopped stage","ran":["before"]}');
INSERT INTO "ecluse_messages" VALUES(7,'01a2d997148d2dd75476d46b9536c20e','narrow','room',0,NULL,'c6451b77e8982f9ada1bbe29ac98a675',NULL,'driven','PENDING','pipeline/narrow/room','1','first',0,0.0,0,0,0,NULL,NULL,1798946886.797,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'','{"wait":"room","ran":[]}');
INSERT INTO "ecluse_messages" VALUES(8,'01a2d99714ac2cb7d91a7ceee58d9441','jobs','woken',0,NULL,'f9ff21e6f93b5440c20ff2e63d7580c3',NULL,'driven','PENDING','pipeline/jobs/woken','1','last',0,0.0,0,0,0,NULL,NULL,1798946886.828,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'["first","SUCCESS",1,0.000106,null,null,1798946886.996]
["both","SUCCESS",1,0.001192,null,null,1798946887.03]
["sign-off","SKIPPED",1,0.000062,null,null,1798946887.067]
["work","SUCCESS",1,0.000112,null,null,1798946887.099]
','{"wait":"woken","ran":["before","before","before","before"]}');
INSERT INTO "ecluse_messages" VALUES(9,'01a2d99714ac2cb7d91a7ceee58d9442','jobs','woken',1,NULL,'07cdbb794df933c213a3e4ea9272ec36',NULL,'done','CANCELLED',NULL,'1','last',0,0.0,0,0,0,NULL,NULL,1798946886.828,1798946887.13,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'["first","SUCCESS",1,0.000023,null,null,1798946886.996]
["both","SUCCESS",1,0.000811,null,null,1798946887.03]
["sign-off","SKIPPED",1,0.00002,null,null,1798946887.067]
["work","SUCCESS",1,0.000026,null,null,1798946887.099]
','{"wait":"cancelled","ran":["before","before","before","before"]}');
INSERT INTO "ecluse_messages" VALUES(10,'01a2d99716751c8d48e966cbb9ab3a1c','jobs','branch',0,NULL,'43d0fdcc5c26efd62aafe68ccdb62679',NULL,'driven','PENDING','pipeline/jobs/branch','1','both',0,5.99134999993111705408e-03,0,0,0,NULL,1798946899.435,1798946887.297,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'{"quick":["\"before\"",{},[]]}','["first","SUCCESS",1,0.000126,null,null,1798946887.383]
','{"wait":"branch","ran":["before"]}');
INSERT INTO "ecluse_messages" VALUES(11,'01a2d99717132506cd4548220fdd38e1','jobs','retry',0,NULL,'f11e2a886512dccc81934dc344c2d574',NULL,'driven','PENDING','pipeline/jobs/retry','1','work',1,1.18750000183354131877e-04,0,0,0,NULL,1798946899.786,1798946887.443,NULL,NULL,NULL,'ConnectionError','{"type":"ConnectionError","message":"the warehouse is down","traceback":"Traceback (most recent call last):\n  File \"ecluse/pipelines/attempt.py\", line 107, in run\n    outcomes = await work(calls)\n               ^^^^^^^^^^^^^^^^^\n  File \"ecluse/pipelines/attempt.py\", line 124, in _single\n    self._passed(await handler.finish(returned) if handler.is_async else returned, call)\n                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^\n  File \"ecluse/pipelines/handler.py\", line 79, in finish\n    return await returned if inspect.isawaitable(returned) else returned\n           ^^^^^^^^^^^^^^\n  File \"tests/upgrades/app.py\", line 47, in work\n    raise ConnectionError(\"the warehouse is down\")\nConnectionError: the warehouse is down\n"}',NULL,NULL,NULL,NULL,'["first","SUCCESS",1,0.000845,null,null,1798946887.572]
["both","SUCCESS",1,0.000217,null,null,1798946887.639]
["sign-off","SKIPPED",1,0.000047,null,null,1798946887.704]
','{"wait":"retry","ran":["before","before","before"]}');
INSERT INTO "ecluse_messages" VALUES(12,'01a2d997188471ce759b647041d7cd1f','jobs','dead-worker',0,NULL,'5c723eb8e6302fa628a252918ba6d95e',NULL,'driven','PENDING','pipeline/jobs/dead-worker','1','work',0,0.0,0,0,0,NULL,NULL,1798946887.813,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'["first","SUCCESS",1,0.000133,null,null,1798946887.897]
["both","SUCCESS",1,0.000198,null,null,1798946887.953]
["sign-off","SKIPPED",1,0.000049,null,null,1798946888.005]
','{"wait":"dead worker","ran":["before","before","before"]}');
INSERT INTO "ecluse_messages" VALUES(13,'01a2d997197e0b15e3a91c80feeaf447','jobs','slot',0,NULL,'b58e9c658bb8012906c10fe82637abf1',NULL,'driven','PENDING','pipeline/jobs/slot','1','work',0,0.0,0,0,0,NULL,NULL,1798946888.066,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'["first","SUCCESS",1,0.000125,null,null,1798946888.153]
["both","SUCCESS",1,0.000206,null,null,1798946888.194]
["sign-off","SKIPPED",1,0.000035,null,null,1798946888.243]
','{"wait":"slot","ran":["before","before","before"]}');
INSERT INTO "ecluse_messages" VALUES(14,'01a2d9971ac77bb44739e61fa5f17af5','jobs','dispatcher',0,NULL,'281ae8d182962cc6557d3dda41de32df',NULL,'ready','PENDING',NULL,NULL,NULL,0,0.0,0,0,0,NULL,NULL,1798946888.392,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'','{"wait":"dispatcher","ran":[]}');
INSERT INTO "ecluse_messages" VALUES(15,'01a2d9971ad54df90113b924f04e864d','jobs','callers-transaction',0,NULL,'03c3aa6b5ddd1f49c7ef54d2b1a5a587',NULL,'new','PENDING',NULL,NULL,NULL,0,0.0,0,0,0,NULL,NULL,1798946888.413,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'','{"wait":"caller''s transaction","ran":[]}');
CREATE TABLE ecluse_pipelines (
	name TEXT NOT NULL, 
	running BOOLEAN NOT NULL, 
	definition TEXT NOT NULL, 
	ledger TEXT NOT NULL, 
	CONSTRAINT ecluse_pipelines_pkey PRIMARY KEY (name)
);
INSERT INTO "ecluse_pipelines" VALUES('jobs',1,'{"description":"","enabled":true,"stages":[{"name":"first","kind":"stage","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"batch_size":null,"aliases":[],"enabled":true}},{"name":"both","kind":"parallel","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"batch_size":null,"aliases":[],"enabled":true}},{"name":"sign-off","kind":"approval","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"batch_size":null,"aliases":[],"enabled":true}},{"name":"work","kind":"stage","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":12.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"batch_size":null,"aliases":[],"enabled":true}},{"name":"last","kind":"stage","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"batch_size":null,"aliases":[],"enabled":true}}],"schedules":[]}','{"submitted":11,"ended":{"SUCCESS":{"count":1,"seconds":0.5439999103546143},"FAILURE":{"count":1,"seconds":0.27900004386901855},"CANCELLED":{"count":1,"seconds":0.3020000457763672}},"ended_by_period":{"119929792":3},"workflows":6,"part_filled_at":0.0,"paused":["last"],"plans":{"1":{"stages":["first","both","sign-off","work","last"],"approvals":["sign-off"]}},"stages":{"":{"held":{"blocked":1,"ready":1},"causes":{},"steps":{},"retries":0,"dead_letters":0,"abandoned":0,"calls":{"count":0,"seconds":0.0},"mean_seconds":null,"buckets":{},"next_call_at":0.0,"unattended_since":null},"first":{"held":{},"causes":{},"steps":{"SUCCESS":{"count":9,"seconds":0.0017851099983090535}},"retries":0,"dead_letters":0,"abandoned":0,"calls":{"count":9,"seconds":0.0017851099983090535},"mean_seconds":0.00019834555536767264,"buckets":{"-50":1,"-52":4,"-51":1,"-53":1,"-62":1,"-41":1},"next_call_at":0.0,"unattended_since":null},"both":{"held":{"driven":1},"causes":{},"steps":{"SUCCESS":{"count":8,"seconds":0.005032879997997952}},"retries":0,"dead_letters":0,"abandoned":0,"calls":{"count":9,"seconds":0.01102422999792907},"mean_seconds":0.001224914444214341,"buckets":{"-42":1,"-37":1,"-49":4,"-39":1,"-41":1,"-30":1},"next_call_at":0.0,"unattended_since":null},"sign-off":{"held":{"awaiting":1},"causes":{},"steps":{"SKIPPED":{"count":7,"seconds":0.0003114299997832859}},"retries":0,"dead_letters":0,"abandoned":0,"calls":{"count":8,"seconds":0.00035496999953466},"mean_seconds":0.00004437124994183251,"buckets":{"-56":2,"-58":3,"-62":1,"-57":1,"-59":1},"next_call_at":0.0,"unattended_since":null},"work":{"held":{"dead":1,"driven":3},"causes":{"PermanentError":1},"steps":{"SUCCESS":{"count":3,"seconds":0.0002664200001163408},"FAILURE":{"count":1,"seconds":0.0001279500002056011}},"retries":1,"dead_letters":1,"abandoned":0,"calls":{"count":5,"seconds":0.000513120000505296},"mean_seconds":0.00010262400010105921,"buckets":{"-52":4,"-61":1},"next_call_at":0.0,"unattended_since":null},"last":{"held":{"driven":1},"causes":{},"steps":{"SUCCESS":{"count":1,"seconds":0.00012644000071304617}},"retries":0,"dead_letters":0,"abandoned":0,"calls":{"count":1,"seconds":0.00012644000071304617},"mean_seconds":0.00012644000071304617,"buckets":{"-52":1},"next_call_at":0.0,"unattended_since":null}},"claims":{"84f4899b6b3d128b":{"workflow_id":"pipeline/jobs/dead-worker","worker":"e124765c1e93","stage":"work","names":["work"],"next":"last","seqs":[12],"slots":1,"wanted":1,"batch_size":1,"expires_at":1798946891.035,"alone":false,"revoked":false}},"waiters":[]}');
INSERT INTO "ecluse_pipelines" VALUES('narrow',1,'{"description":"","enabled":true,"stages":[{"name":"first","kind":"stage","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"batch_size":null,"aliases":[],"enabled":true}},{"name":"last","kind":"stage","description":"","enabled":true,"options":{"concurrency":1,"queue_size":1,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"batch_size":null,"aliases":[],"enabled":true}}],"schedules":[]}','{"submitted":2,"ended":{},"ended_by_period":{},"workflows":2,"part_filled_at":0.0,"paused":["last"],"plans":{"1":{"stages":["first","last"],"approvals":[]}},"stages":{"":{"held":{},"causes":{},"steps":{},"retries":0,"dead_letters":0,"abandoned":0,"calls":{"count":0,"seconds":0.0},"mean_seconds":null,"buckets":{},"next_call_at":0.0,"unattended_since":null},"first":{"held":{"driven":1},"causes":{},"steps":{"SUCCESS":{"count":1,"seconds":0.00011490999986563111}},"retries":0,"dead_letters":0,"abandoned":0,"calls":{"count":1,"seconds":0.00011490999986563111},"mean_seconds":0.00011490999986563111,"buckets":{"-52":1},"next_call_at":0.0,"unattended_since":null},"last":{"held":{"driven":1},"causes":{},"steps":{},"retries":0,"dead_letters":0,"abandoned":0,"calls":{"count":0,"seconds":0.0},"mean_seconds":null,"buckets":{},"next_call_at":0.0,"unattended_since":null}},"claims":{},"waiters":[{"stage":"first","worker":"e124765c1e93","since":1798946887.602,"until":1798946890.102,"for_slot":false}]}');
INSERT INTO "ecluse_pipelines" VALUES('ticks',1,'{"description":"","enabled":true,"stages":[{"name":"first","kind":"stage","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"batch_size":null,"aliases":[],"enabled":true}}],"schedules":["yearly"]}','{"submitted":1,"ended":{"SUCCESS":{"count":1,"seconds":0.2369999885559082}},"ended_by_period":{"119929792":1},"workflows":0,"part_filled_at":0.0,"paused":[],"plans":{"1":{"stages":["first"],"approvals":[]}},"stages":{"":{"held":{},"causes":{},"steps":{},"retries":0,"dead_letters":0,"abandoned":0,"calls":{"count":0,"seconds":0.0},"mean_seconds":null,"buckets":{},"next_call_at":0.0,"unattended_since":null},"first":{"held":{},"causes":{},"steps":{"SUCCESS":{"count":1,"seconds":0.0002957799997602706}},"retries":0,"dead_letters":0,"abandoned":0,"calls":{"count":1,"seconds":0.0002957799997602706},"mean_seconds":0.0002957799997602706,"buckets":{"-47":1},"next_call_at":0.0,"unattended_since":null}},"claims":{},"waiters":[]}');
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
INSERT INTO "ecluse_workers" VALUES('e124765c1e93','{"jobs":["first","both","sign-off","work","last"],"narrow":["first","last"],"ticks":["first"]}',1798946890.979);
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
INSERT INTO "ecluse_workflows" VALUES('pipeline/jobs/approval','jobs','approval','1',1798946886.147,0.0,0);
INSERT INTO "ecluse_workflows" VALUES('pipeline/narrow/stopped-stage','narrow','stopped-stage','1',1798946886.709,0.0,0);
INSERT INTO "ecluse_workflows" VALUES('pipeline/narrow/room','narrow','room','1',1798946886.845,0.0,0);
INSERT INTO "ecluse_workflows" VALUES('pipeline/jobs/woken','jobs','woken','1',1798946886.877,0.0,0);
INSERT INTO "ecluse_workflows" VALUES('pipeline/jobs/branch','jobs','branch','1',1798946887.32,0.0,0);
INSERT INTO "ecluse_workflows" VALUES('pipeline/jobs/retry','jobs','retry','1',1798946887.479,0.0,0);
INSERT INTO "ecluse_workflows" VALUES('pipeline/jobs/dead-worker','jobs','dead-worker','1',1798946887.83,0.0,0);
INSERT INTO "ecluse_workflows" VALUES('pipeline/jobs/slot','jobs','slot','1',1798946888.082,0.0,0);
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
INSERT INTO "workflow_definitions" VALUES('01a2d996-ddd7-7e96-a695-d329e807a911','acme','manager',1,'E',NULL,0,1,'2027-01-03 03:27:52.793000',NULL);
INSERT INTO "workflow_definitions" VALUES('01a2d996-ddea-708d-8703-029107ded1b5','acme','board',1,'E',NULL,0,1,'2027-01-03 03:27:52.811000',NULL);
INSERT INTO "workflow_definitions" VALUES('01a2d996-ddf2-7ee5-8c8f-1cda88cd7848','acme','two',1,'E',NULL,0,1,'2027-01-03 03:27:52.819000',NULL);
INSERT INTO "workflow_definitions" VALUES('01a2d996-ddfc-71b7-8ad3-dee84e9a027b','acme','deadline',1,'E',NULL,0,1,'2027-01-03 03:27:52.828000',NULL);
INSERT INTO "workflow_definitions" VALUES('01a2d996-de02-7048-acf6-24a61b916fd3','acme','reminder',1,'E',NULL,0,1,'2027-01-03 03:27:52.834000',NULL);
INSERT INTO "workflow_definitions" VALUES('01a2d996-de09-74a9-926a-81e845da240b','acme','legal',1,'E',NULL,0,1,'2027-01-03 03:27:52.841000',NULL);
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
INSERT INTO "workflow_directories" VALUES('acme','01a2d997-0eb7-7a31-ae1e-c0c448a8bfaa',NULL,NULL);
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
INSERT INTO "workflow_events" VALUES('acme',1,'01a2d996-f44a-748a-aa0a-84ca7883f07e','approval.started','2027-01-03 03:27:58.537000','ana',NULL,'{"entity_type":"E","entity_id":"own directory","status":"PENDING","step":null,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',2,'01a2d996-f44a-748a-aa0a-84ca7883f07e','step.assigned','2027-01-03 03:27:58.801000',NULL,NULL,'{"entity_type":"E","entity_id":"own directory","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":["bob"],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',3,'01a2d996-f44a-748a-aa0a-84ca7883f07e','step.approved','2027-01-03 03:27:58.911000','bob',NULL,'{"entity_type":"E","entity_id":"own directory","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":["bob"],"reason":null,"action_id":"01a2d996-f5bf-79e4-9216-0649d7dfbfb8","refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',4,'01a2d996-f44a-748a-aa0a-84ca7883f07e','step.assigned','2027-01-03 03:27:59.111000',NULL,NULL,'{"entity_type":"E","entity_id":"own directory","status":"IN_PROGRESS","step":2,"on_behalf_of":null,"to":null,"assignees":["hana"],"approved_by":["bob"],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',5,'01a2d997-0861-7cd5-989c-1a7877b2ca5a','approval.started','2027-01-03 03:28:03.678000','ana',NULL,'{"entity_type":"E","entity_id":"closed","status":"PENDING","step":null,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',6,'01a2d997-0861-7cd5-989c-1a7877b2ca5a','step.assigned','2027-01-03 03:28:03.762000',NULL,NULL,'{"entity_type":"E","entity_id":"closed","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":["bob"],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',7,'01a2d997-0861-7cd5-989c-1a7877b2ca5a','step.rejected','2027-01-03 03:28:03.794000','bob',NULL,'{"entity_type":"E","entity_id":"closed","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":"01a2d997-08d6-7969-a834-12bfc492aecd","refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',8,'01a2d997-0861-7cd5-989c-1a7877b2ca5a','approval.closed','2027-01-03 03:28:03.954000','bob',NULL,'{"entity_type":"E","entity_id":"closed","status":"REJECTED","step":1,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":"bob rejected step 1 (Direct_Manager)","action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',9,'01a2d997-09a5-706e-bcfe-d9e2ea0f5385','approval.started','2027-01-03 03:28:04.004000','ana',NULL,'{"entity_type":"E","entity_id":"person","status":"PENDING","step":null,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',10,'01a2d997-09a5-706e-bcfe-d9e2ea0f5385','step.assigned','2027-01-03 03:28:04.119000',NULL,NULL,'{"entity_type":"E","entity_id":"person","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":["bob"],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',11,'01a2d997-0a3f-7119-bfb6-d47a7444d4d9','approval.started','2027-01-03 03:28:04.155000','ana',NULL,'{"entity_type":"E","entity_id":"reminder","status":"PENDING","step":null,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',12,'01a2d997-0a3f-7119-bfb6-d47a7444d4d9','step.assigned','2027-01-03 03:28:04.317000',NULL,NULL,'{"entity_type":"E","entity_id":"reminder","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":["bob"],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',13,'01a2d997-0b04-78aa-88fb-7c9db2f61f97','approval.started','2027-01-03 03:28:04.356000','ana',NULL,'{"entity_type":"E","entity_id":"quorum","status":"PENDING","step":null,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',14,'01a2d997-0b04-78aa-88fb-7c9db2f61f97','step.assigned','2027-01-03 03:28:04.451000',NULL,NULL,'{"entity_type":"E","entity_id":"quorum","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":["b1","b2","b3"],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',15,'01a2d997-0b04-78aa-88fb-7c9db2f61f97','step.voted','2027-01-03 03:28:04.511000','b1',NULL,'{"entity_type":"E","entity_id":"quorum","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":"01a2d997-0b9f-7827-8ce4-04229a9b5b53","refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',16,'01a2d997-0be2-7288-b196-143b9e7800da','approval.started','2027-01-03 03:28:04.577000','ana',NULL,'{"entity_type":"E","entity_id":"delegate","status":"PENDING","step":null,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',17,'01a2d997-0be2-7288-b196-143b9e7800da','step.assigned','2027-01-03 03:28:04.677000',NULL,NULL,'{"entity_type":"E","entity_id":"delegate","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":["bob"],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',18,'01a2d997-0be2-7288-b196-143b9e7800da','step.delegated','2027-01-03 03:28:04.698000','bob',NULL,'{"entity_type":"E","entity_id":"delegate","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":"eve","assignees":[],"approved_by":[],"reason":null,"action_id":"01a2d997-0c5a-71a1-ad10-73ee05010418","refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',19,'01a2d997-0be2-7288-b196-143b9e7800da','step.assigned','2027-01-03 03:28:04.787000',NULL,NULL,'{"entity_type":"E","entity_id":"delegate","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":["eve"],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',20,'01a2d997-0cc8-7cb9-8c1e-0f12f879a5c1','approval.started','2027-01-03 03:28:04.806000','ana',NULL,'{"entity_type":"E","entity_id":"signalled","status":"PENDING","step":null,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',21,'01a2d997-0cc8-7cb9-8c1e-0f12f879a5c1','step.assigned','2027-01-03 03:28:04.912000',NULL,NULL,'{"entity_type":"E","entity_id":"signalled","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":["bob"],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',22,'01a2d997-0cc8-7cb9-8c1e-0f12f879a5c1','step.approved','2027-01-03 03:28:05.170000','bob',NULL,'{"entity_type":"E","entity_id":"signalled","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":["bob"],"reason":null,"action_id":"e2c9e440-ed00-45d5-b9a3-fd50da0d75dc","refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',23,'01a2d997-0cc8-7cb9-8c1e-0f12f879a5c1','step.assigned','2027-01-03 03:28:05.170000',NULL,NULL,'{"entity_type":"E","entity_id":"signalled","status":"IN_PROGRESS","step":2,"on_behalf_of":null,"to":null,"assignees":["hana"],"approved_by":["bob"],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',24,'01a2d997-0e3f-7583-bac0-b8cc7973b592','approval.started','2027-01-03 03:28:05.176000','ana',NULL,'{"entity_type":"E","entity_id":"nobody eligible","status":"PENDING","step":null,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',25,'01a2d997-0e3f-7583-bac0-b8cc7973b592','step.assigned','2027-01-03 03:28:05.272000',NULL,NULL,'{"entity_type":"E","entity_id":"nobody eligible","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":["lea"],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',26,'01a2d997-0e3f-7583-bac0-b8cc7973b592','step.unassigned','2027-01-03 03:28:05.527000',NULL,NULL,'{"entity_type":"E","entity_id":"nobody eligible","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":"nobody is eligible: role LEGAL (lea is inactive)","action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',27,'01a2d997-1284-7fad-ade3-b835fef2e7dc','approval.started','2027-01-03 03:28:06.276000','ana',NULL,'{"entity_type":"E","entity_id":"01a2d99711e846af125d8da4c5f318cf","status":"PENDING","step":null,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',28,'01a2d997-1284-7fad-ade3-b835fef2e7dc','step.assigned','2027-01-03 03:28:06.392000',NULL,NULL,'{"entity_type":"E","entity_id":"01a2d99711e846af125d8da4c5f318cf","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":["bob"],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',29,'01a2d997-15f2-7fd4-8ae1-57f6441c5458','approval.started','2027-01-03 03:28:07.154000','ana',NULL,'{"entity_type":"E","entity_id":"deadline","status":"PENDING","step":null,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',30,'01a2d997-15f2-7fd4-8ae1-57f6441c5458','step.assigned','2027-01-03 03:28:07.265000',NULL,NULL,'{"entity_type":"E","entity_id":"deadline","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":["bob"],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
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
INSERT INTO "workflow_instances" VALUES('01a2d996-f44a-748a-aa0a-84ca7883f07e','acme','01a2d996-ddf2-7ee5-8c8f-1cda88cd7848','E','own directory','ana','ana',NULL,'{}','IN_PROGRESS',2,NULL,0,0,'2027-01-03 03:27:58.537000',NULL,4,NULL,NULL,1798946887.646);
INSERT INTO "workflow_instances" VALUES('01a2d997-0861-7cd5-989c-1a7877b2ca5a','acme','01a2d996-ddd7-7e96-a695-d329e807a911','E','closed','ana','ana',NULL,'{}','REJECTED',NULL,NULL,0,0,'2027-01-03 03:28:03.678000','2027-01-03 03:28:03.954000',8,NULL,NULL,1798946883.678);
INSERT INTO "workflow_instances" VALUES('01a2d997-09a5-706e-bcfe-d9e2ea0f5385','acme','01a2d996-ddd7-7e96-a695-d329e807a911','E','person','ana','ana',NULL,'{}','IN_PROGRESS',1,NULL,0,0,'2027-01-03 03:28:04.004000',NULL,10,NULL,NULL,1798946887.646);
INSERT INTO "workflow_instances" VALUES('01a2d997-0a3f-7119-bfb6-d47a7444d4d9','acme','01a2d996-de02-7048-acf6-24a61b916fd3','E','reminder','ana','ana',NULL,'{}','IN_PROGRESS',1,NULL,0,0,'2027-01-03 03:28:04.155000',NULL,12,NULL,NULL,1798946887.646);
INSERT INTO "workflow_instances" VALUES('01a2d997-0b04-78aa-88fb-7c9db2f61f97','acme','01a2d996-ddea-708d-8703-029107ded1b5','E','quorum','ana','ana',NULL,'{}','IN_PROGRESS',1,NULL,0,0,'2027-01-03 03:28:04.356000',NULL,15,NULL,NULL,1798946887.646);
INSERT INTO "workflow_instances" VALUES('01a2d997-0be2-7288-b196-143b9e7800da','acme','01a2d996-ddd7-7e96-a695-d329e807a911','E','delegate','ana','ana',NULL,'{}','IN_PROGRESS',1,NULL,0,0,'2027-01-03 03:28:04.577000',NULL,19,NULL,NULL,1798946887.646);
INSERT INTO "workflow_instances" VALUES('01a2d997-0cc8-7cb9-8c1e-0f12f879a5c1','acme','01a2d996-ddf2-7ee5-8c8f-1cda88cd7848','E','signalled','ana','ana',NULL,'{}','IN_PROGRESS',2,NULL,0,0,'2027-01-03 03:28:04.806000',NULL,23,NULL,NULL,1798946887.646);
INSERT INTO "workflow_instances" VALUES('01a2d997-0e3f-7583-bac0-b8cc7973b592','acme','01a2d996-de09-74a9-926a-81e845da240b','E','nobody eligible','ana','ana',NULL,'{}','IN_PROGRESS',1,NULL,1,1,'2027-01-03 03:28:05.176000',NULL,26,NULL,NULL,1798946887.646);
INSERT INTO "workflow_instances" VALUES('01a2d997-1284-7fad-ade3-b835fef2e7dc','acme','01a2d996-ddd7-7e96-a695-d329e807a911','E','01a2d99711e846af125d8da4c5f318cf','ana','ana',NULL,'{}','IN_PROGRESS',1,NULL,0,0,'2027-01-03 03:28:06.276000',NULL,28,NULL,NULL,1798946886.276);
INSERT INTO "workflow_instances" VALUES('01a2d997-15f2-7fd4-8ae1-57f6441c5458','acme','01a2d996-ddfc-71b7-8ad3-dee84e9a027b','E','deadline','ana','ana',NULL,'{}','IN_PROGRESS',1,'2027-01-03 03:28:19.265000',0,0,'2027-01-03 03:28:07.154000',NULL,30,NULL,NULL,1798946887.154);
INSERT INTO "workflow_instances" VALUES('01a2d997-1ae9-768f-92fb-b28b383b07f3','acme','01a2d996-ddd7-7e96-a695-d329e807a911','E','stored decision','ana','ana',NULL,'{}','PENDING',1,NULL,0,0,'2027-01-03 03:28:08.425000',NULL,0,'[{"id":"01a2d997-1afc-711b-ab6f-1643bd69a336","at":"2027-01-03T03:28:08.444000Z","verb":"approve","actor":"bob","step":1,"comment":null,"to":null,"from_":null}]',1798946888.425,1798946888.425);
INSERT INTO "workflow_instances" VALUES('01a2d997-1b1c-7f46-b08a-f10fca1b5824','acme','01a2d996-ddd7-7e96-a695-d329e807a911','E','unstarted','ana','ana',NULL,'{}','PENDING',1,NULL,0,0,'2027-01-03 03:28:08.476000',NULL,0,NULL,1798946888.476,1798946888.476);
CREATE TABLE workflow_participants (
	tenant_id TEXT NOT NULL, 
	person TEXT NOT NULL, 
	instance_id TEXT NOT NULL, 
	step INTEGER, 
	urgency BIGINT, 
	CONSTRAINT workflow_participants_pkey PRIMARY KEY (tenant_id, person, instance_id)
);
INSERT INTO "workflow_participants" VALUES('acme','ana','01a2d996-f44a-748a-aa0a-84ca7883f07e',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','bob','01a2d996-f44a-748a-aa0a-84ca7883f07e',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','hana','01a2d996-f44a-748a-aa0a-84ca7883f07e',2,101798946879111000);
INSERT INTO "workflow_participants" VALUES('acme','ana','01a2d997-0861-7cd5-989c-1a7877b2ca5a',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','bob','01a2d997-0861-7cd5-989c-1a7877b2ca5a',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','ana','01a2d997-09a5-706e-bcfe-d9e2ea0f5385',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','bob','01a2d997-09a5-706e-bcfe-d9e2ea0f5385',1,101798946884119000);
INSERT INTO "workflow_participants" VALUES('acme','ana','01a2d997-0a3f-7119-bfb6-d47a7444d4d9',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','bob','01a2d997-0a3f-7119-bfb6-d47a7444d4d9',1,101798946884317000);
INSERT INTO "workflow_participants" VALUES('acme','ana','01a2d997-0b04-78aa-88fb-7c9db2f61f97',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','b1','01a2d997-0b04-78aa-88fb-7c9db2f61f97',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','b2','01a2d997-0b04-78aa-88fb-7c9db2f61f97',1,101798946884451000);
INSERT INTO "workflow_participants" VALUES('acme','b3','01a2d997-0b04-78aa-88fb-7c9db2f61f97',1,101798946884451000);
INSERT INTO "workflow_participants" VALUES('acme','ana','01a2d997-0be2-7288-b196-143b9e7800da',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','bob','01a2d997-0be2-7288-b196-143b9e7800da',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','eve','01a2d997-0be2-7288-b196-143b9e7800da',1,101798946884677000);
INSERT INTO "workflow_participants" VALUES('acme','ana','01a2d997-0cc8-7cb9-8c1e-0f12f879a5c1',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','bob','01a2d997-0cc8-7cb9-8c1e-0f12f879a5c1',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','hana','01a2d997-0cc8-7cb9-8c1e-0f12f879a5c1',2,101798946885170000);
INSERT INTO "workflow_participants" VALUES('acme','ana','01a2d997-0e3f-7583-bac0-b8cc7973b592',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','lea','01a2d997-0e3f-7583-bac0-b8cc7973b592',1,NULL);
INSERT INTO "workflow_participants" VALUES('acme','ana','01a2d997-1284-7fad-ade3-b835fef2e7dc',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','bob','01a2d997-1284-7fad-ade3-b835fef2e7dc',1,101798946886392000);
INSERT INTO "workflow_participants" VALUES('acme','ana','01a2d997-15f2-7fd4-8ae1-57f6441c5458',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','bob','01a2d997-15f2-7fd4-8ae1-57f6441c5458',1,1798946899265000);
INSERT INTO "workflow_participants" VALUES('acme','ana','01a2d997-1ae9-768f-92fb-b28b383b07f3',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','ana','01a2d997-1b1c-7f46-b08a-f10fca1b5824',NULL,NULL);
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
INSERT INTO "workflow_step_definitions" VALUES('01a2d996-ddd7-7e96-a695-d329e807a911',1,'Direct_Manager','DIRECT_MANAGER',0,'STOP','{}');
INSERT INTO "workflow_step_definitions" VALUES('01a2d996-ddea-708d-8703-029107ded1b5',1,'Role','ROLE',0,'STOP','{"role":"BOARD","quorum":2}');
INSERT INTO "workflow_step_definitions" VALUES('01a2d996-ddf2-7ee5-8c8f-1cda88cd7848',1,'Direct_Manager','DIRECT_MANAGER',0,'STOP','{}');
INSERT INTO "workflow_step_definitions" VALUES('01a2d996-ddf2-7ee5-8c8f-1cda88cd7848',2,'Hr_Manager','HR_MANAGER',0,'STOP','{}');
INSERT INTO "workflow_step_definitions" VALUES('01a2d996-ddfc-71b7-8ad3-dee84e9a027b',1,'Direct_Manager','DIRECT_MANAGER',0,'STOP','{"due_in":"PT12S"}');
INSERT INTO "workflow_step_definitions" VALUES('01a2d996-de02-7048-acf6-24a61b916fd3',1,'Direct_Manager','DIRECT_MANAGER',0,'STOP','{"remind_every":"P30D"}');
INSERT INTO "workflow_step_definitions" VALUES('01a2d996-de09-74a9-926a-81e845da240b',1,'Legal','ROLE',0,'STOP','{"role":"LEGAL"}');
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
INSERT INTO "workflow_step_instances" VALUES('01a2d996-f44a-748a-aa0a-84ca7883f07e',1,'Direct_Manager','APPROVED','2027-01-03 03:27:58.801000',NULL,'bob','2027-01-03 03:27:58.911000',NULL,'{"assignees":["bob"],"votes":[{"actor":"bob","seat":"bob","at":"2027-01-03T03:27:58.911000Z"}]}');
INSERT INTO "workflow_step_instances" VALUES('01a2d996-f44a-748a-aa0a-84ca7883f07e',2,'Hr_Manager','PENDING','2027-01-03 03:27:59.111000',NULL,NULL,NULL,NULL,'{"assignees":["hana"]}');
INSERT INTO "workflow_step_instances" VALUES('01a2d997-0861-7cd5-989c-1a7877b2ca5a',1,'Direct_Manager','REJECTED','2027-01-03 03:28:03.762000',NULL,'bob','2027-01-03 03:28:03.794000',NULL,'{"assignees":["bob"]}');
INSERT INTO "workflow_step_instances" VALUES('01a2d997-09a5-706e-bcfe-d9e2ea0f5385',1,'Direct_Manager','PENDING','2027-01-03 03:28:04.119000',NULL,NULL,NULL,NULL,'{"assignees":["bob"]}');
INSERT INTO "workflow_step_instances" VALUES('01a2d997-0a3f-7119-bfb6-d47a7444d4d9',1,'Direct_Manager','PENDING','2027-01-03 03:28:04.317000',NULL,NULL,NULL,NULL,'{"assignees":["bob"],"remind_at":"2027-02-02T03:28:04.317000Z"}');
INSERT INTO "workflow_step_instances" VALUES('01a2d997-0b04-78aa-88fb-7c9db2f61f97',1,'Role','PENDING','2027-01-03 03:28:04.451000',NULL,NULL,NULL,NULL,'{"assignees":["b2","b3"],"votes":[{"actor":"b1","seat":"b1","at":"2027-01-03T03:28:04.511000Z"}]}');
INSERT INTO "workflow_step_instances" VALUES('01a2d997-0be2-7288-b196-143b9e7800da',1,'Direct_Manager','PENDING','2027-01-03 03:28:04.677000',NULL,NULL,NULL,NULL,'{"assignees":["eve"],"delegations":{"bob":"eve"},"delegated_whole":true}');
INSERT INTO "workflow_step_instances" VALUES('01a2d997-0cc8-7cb9-8c1e-0f12f879a5c1',1,'Direct_Manager','APPROVED','2027-01-03 03:28:04.912000',NULL,'bob','2027-01-03 03:28:05.170000',NULL,'{"assignees":["bob"],"votes":[{"actor":"bob","seat":"bob","at":"2027-01-03T03:28:05.170000Z"}]}');
INSERT INTO "workflow_step_instances" VALUES('01a2d997-0cc8-7cb9-8c1e-0f12f879a5c1',2,'Hr_Manager','PENDING','2027-01-03 03:28:05.170000',NULL,NULL,NULL,NULL,'{"assignees":["hana"]}');
INSERT INTO "workflow_step_instances" VALUES('01a2d997-0e3f-7583-bac0-b8cc7973b592',1,'Legal','PENDING','2027-01-03 03:28:05.272000',NULL,NULL,NULL,NULL,'{"reason":"nobody is eligible: role LEGAL (lea is inactive)","awaited":["lea"]}');
INSERT INTO "workflow_step_instances" VALUES('01a2d997-1284-7fad-ade3-b835fef2e7dc',1,'Direct_Manager','PENDING','2027-01-03 03:28:06.392000',NULL,NULL,NULL,NULL,'{"assignees":["bob"]}');
INSERT INTO "workflow_step_instances" VALUES('01a2d997-15f2-7fd4-8ae1-57f6441c5458',1,'Direct_Manager','PENDING','2027-01-03 03:28:07.265000','2027-01-03 03:28:19.265000',NULL,NULL,NULL,'{"assignees":["bob"]}');
INSERT INTO "workflow_step_instances" VALUES('01a2d997-1ae9-768f-92fb-b28b383b07f3',1,'Direct_Manager','PENDING',NULL,NULL,NULL,NULL,NULL,'{}');
INSERT INTO "workflow_step_instances" VALUES('01a2d997-1b1c-7f46-b08a-f10fca1b5824',1,'Direct_Manager','PENDING',NULL,NULL,NULL,NULL,NULL,'{}');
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
INSERT INTO "workflow_subscriptions" VALUES('ecluse:pipelines','acme',30,0,NULL,1798946887.304,'01a2d997-1675-7306-904e-edc5e9fd3c4c');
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
INSERT INTO "workflow_totals" VALUES('acme',30,9,3,400,3,3,3,3,3,3,3,3);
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
