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
INSERT INTO "ecluse_hints" VALUES(1,'5dd1f6dc26d54c1a822c6f30c4c9a072
directory');
INSERT INTO "ecluse_hints" VALUES(2,'5dd1f6dc26d54c1a822c6f30c4c9a072
approvals');
INSERT INTO "ecluse_hints" VALUES(3,'4c6fcc70dc01443ab005d2df024cf898
approval/01a2dc3a-676c-7b1d-8a4e-2330c92760d6
approval-events');
INSERT INTO "ecluse_hints" VALUES(4,'4c6fcc70dc01443ab005d2df024cf898
approval/01a2dc3a-676c-7b1d-8a4e-2330c92760d6
approval-events');
INSERT INTO "ecluse_hints" VALUES(5,'5dd1f6dc26d54c1a822c6f30c4c9a072
approvals');
INSERT INTO "ecluse_hints" VALUES(6,'9ba82edabe514155a399c8ed9368adb0
approval-events
approval/01a2dc3a-6c38-760c-8472-8b3395660aed');
INSERT INTO "ecluse_hints" VALUES(7,'9ba82edabe514155a399c8ed9368adb0
ready/ticks');
INSERT INTO "ecluse_hints" VALUES(8,'9ba82edabe514155a399c8ed9368adb0
ended/01a2dc3a6c4f220ed8d73c7991578b8c');
INSERT INTO "ecluse_hints" VALUES(9,'9ba82edabe514155a399c8ed9368adb0
approval-events
approval/01a2dc3a-6c38-760c-8472-8b3395660aed');
INSERT INTO "ecluse_hints" VALUES(10,'5dd1f6dc26d54c1a822c6f30c4c9a072
approvals');
INSERT INTO "ecluse_hints" VALUES(11,'9ba82edabe514155a399c8ed9368adb0
approval-events
approval/01a2dc3a-6c88-74e8-999b-c1df3f617bb3');
INSERT INTO "ecluse_hints" VALUES(12,'5dd1f6dc26d54c1a822c6f30c4c9a072
approvals');
INSERT INTO "ecluse_hints" VALUES(13,'9ba82edabe514155a399c8ed9368adb0
approval/01a2dc3a-6c9f-7f84-a23a-b1e450d43506
approval-events');
INSERT INTO "ecluse_hints" VALUES(14,'5dd1f6dc26d54c1a822c6f30c4c9a072
approvals');
INSERT INTO "ecluse_hints" VALUES(15,'9ba82edabe514155a399c8ed9368adb0
approval-events
approval/01a2dc3a-6ccb-74df-97e8-ecf1a372031c');
INSERT INTO "ecluse_hints" VALUES(16,'9ba82edabe514155a399c8ed9368adb0
approval-events
approval/01a2dc3a-6ccb-74df-97e8-ecf1a372031c');
INSERT INTO "ecluse_hints" VALUES(17,'5dd1f6dc26d54c1a822c6f30c4c9a072
approvals');
INSERT INTO "ecluse_hints" VALUES(18,'9ba82edabe514155a399c8ed9368adb0
approval-events
approval/01a2dc3a-6d21-7288-a38d-700fb9553bbb');
INSERT INTO "ecluse_hints" VALUES(19,'9ba82edabe514155a399c8ed9368adb0
approval-events
approval/01a2dc3a-6d21-7288-a38d-700fb9553bbb');
INSERT INTO "ecluse_hints" VALUES(20,'5dd1f6dc26d54c1a822c6f30c4c9a072
approvals');
INSERT INTO "ecluse_hints" VALUES(21,'9ba82edabe514155a399c8ed9368adb0
approval/01a2dc3a-6d86-74c5-84fb-f9538f81cdef
approval-events');
INSERT INTO "ecluse_hints" VALUES(22,'9ba82edabe514155a399c8ed9368adb0
approval/01a2dc3a-6d86-74c5-84fb-f9538f81cdef
approval-events');
INSERT INTO "ecluse_hints" VALUES(23,'5dd1f6dc26d54c1a822c6f30c4c9a072
approvals');
INSERT INTO "ecluse_hints" VALUES(24,'9ba82edabe514155a399c8ed9368adb0
approval/01a2dc3a-6e7d-7c76-9d43-4d34a3352d62
approval-events');
INSERT INTO "ecluse_hints" VALUES(25,'5dd1f6dc26d54c1a822c6f30c4c9a072
directory');
INSERT INTO "ecluse_hints" VALUES(26,'9ba82edabe514155a399c8ed9368adb0
approvals');
INSERT INTO "ecluse_hints" VALUES(27,'9ba82edabe514155a399c8ed9368adb0
approval/01a2dc3a-6e7d-7c76-9d43-4d34a3352d62
approval-events');
INSERT INTO "ecluse_hints" VALUES(28,'5dd1f6dc26d54c1a822c6f30c4c9a072
ready/jobs');
INSERT INTO "ecluse_hints" VALUES(29,'9ba82edabe514155a399c8ed9368adb0
ended/01a2dc3a6fe244f4531876a85ce46fff');
INSERT INTO "ecluse_hints" VALUES(30,'5dd1f6dc26d54c1a822c6f30c4c9a072
ready/jobs');
INSERT INTO "ecluse_hints" VALUES(31,'9ba82edabe514155a399c8ed9368adb0
approvals');
INSERT INTO "ecluse_hints" VALUES(32,'5dd1f6dc26d54c1a822c6f30c4c9a072
ready/jobs');
INSERT INTO "ecluse_hints" VALUES(33,'9ba82edabe514155a399c8ed9368adb0
ended/01a2dc3a70603686b4be9d5913c8b5ce');
INSERT INTO "ecluse_hints" VALUES(34,'5dd1f6dc26d54c1a822c6f30c4c9a072
ready/jobs');
INSERT INTO "ecluse_hints" VALUES(35,'5dd1f6dc26d54c1a822c6f30c4c9a072
ready/narrow
freed/narrow
control/narrow');
INSERT INTO "ecluse_hints" VALUES(36,'5dd1f6dc26d54c1a822c6f30c4c9a072
ready/narrow');
INSERT INTO "ecluse_hints" VALUES(37,'9ba82edabe514155a399c8ed9368adb0
approval-events
approval/01a2dc3a-7047-73a0-84f3-da2bfd0b9b4e');
INSERT INTO "ecluse_hints" VALUES(38,'9ba82edabe514155a399c8ed9368adb0
freed/narrow');
INSERT INTO "ecluse_hints" VALUES(39,'9ba82edabe514155a399c8ed9368adb0
freed/narrow');
INSERT INTO "ecluse_hints" VALUES(40,'5dd1f6dc26d54c1a822c6f30c4c9a072
ready/narrow');
INSERT INTO "ecluse_hints" VALUES(41,'5dd1f6dc26d54c1a822c6f30c4c9a072
freed/jobs
ready/jobs
control/jobs');
INSERT INTO "ecluse_hints" VALUES(42,'5dd1f6dc26d54c1a822c6f30c4c9a072
ready/jobs');
INSERT INTO "ecluse_hints" VALUES(43,'9ba82edabe514155a399c8ed9368adb0
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(44,'9ba82edabe514155a399c8ed9368adb0
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(45,'9ba82edabe514155a399c8ed9368adb0
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(46,'9ba82edabe514155a399c8ed9368adb0
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(47,'9ba82edabe514155a399c8ed9368adb0
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(48,'9ba82edabe514155a399c8ed9368adb0
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(49,'9ba82edabe514155a399c8ed9368adb0
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(50,'5dd1f6dc26d54c1a822c6f30c4c9a072
ended/01a2dc3a70c019223bc95b58cfddbf49
control/jobs
nudged
freed/jobs
ready/jobs');
INSERT INTO "ecluse_hints" VALUES(51,'5dd1f6dc26d54c1a822c6f30c4c9a072
approvals');
INSERT INTO "ecluse_hints" VALUES(52,'9ba82edabe514155a399c8ed9368adb0
approval-events
approval/01a2dc3a-70ee-7b34-982a-b43682eb732b');
INSERT INTO "ecluse_hints" VALUES(53,'5dd1f6dc26d54c1a822c6f30c4c9a072
ready/jobs');
INSERT INTO "ecluse_hints" VALUES(54,'9ba82edabe514155a399c8ed9368adb0
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(55,'9ba82edabe514155a399c8ed9368adb0
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(56,'9ba82edabe514155a399c8ed9368adb0
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(57,'9ba82edabe514155a399c8ed9368adb0
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(58,'5dd1f6dc26d54c1a822c6f30c4c9a072
ready/jobs');
INSERT INTO "ecluse_hints" VALUES(59,'9ba82edabe514155a399c8ed9368adb0
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(60,'9ba82edabe514155a399c8ed9368adb0
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(61,'9ba82edabe514155a399c8ed9368adb0
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(62,'9ba82edabe514155a399c8ed9368adb0
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(63,'9ba82edabe514155a399c8ed9368adb0
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(64,'9ba82edabe514155a399c8ed9368adb0
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(65,'5dd1f6dc26d54c1a822c6f30c4c9a072
ready/jobs');
INSERT INTO "ecluse_hints" VALUES(66,'9ba82edabe514155a399c8ed9368adb0
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(67,'9ba82edabe514155a399c8ed9368adb0
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(68,'9ba82edabe514155a399c8ed9368adb0
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(69,'9ba82edabe514155a399c8ed9368adb0
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(70,'9ba82edabe514155a399c8ed9368adb0
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(71,'5dd1f6dc26d54c1a822c6f30c4c9a072
ready/jobs');
INSERT INTO "ecluse_hints" VALUES(72,'9ba82edabe514155a399c8ed9368adb0
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(73,'9ba82edabe514155a399c8ed9368adb0
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(74,'9ba82edabe514155a399c8ed9368adb0
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(75,'9ba82edabe514155a399c8ed9368adb0
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(76,'9ba82edabe514155a399c8ed9368adb0
freed/jobs');
INSERT INTO "ecluse_hints" VALUES(77,'5dd1f6dc26d54c1a822c6f30c4c9a072
ready/jobs');
INSERT INTO "ecluse_hints" VALUES(78,'
ready/jobs');
INSERT INTO "ecluse_hints" VALUES(79,'5dd1f6dc26d54c1a822c6f30c4c9a072
approvals');
INSERT INTO "ecluse_hints" VALUES(80,'5dd1f6dc26d54c1a822c6f30c4c9a072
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
INSERT INTO "ecluse_messages" VALUES(1,'01a2dc3a6c4f220ed8d73c7991578b8c','ticks','a7ba02c2bf47f3d26a51',NULL,'schedule/ticks/yearly-2027-01-03T15:45:46Z','7d1ae16189f6788b901382430a6ba565',NULL,'done','SUCCESS',NULL,'1','first',0,0.0,0,0,0,NULL,NULL,1798991146.073,1798991146.113,NULL,NULL,NULL,NULL,'{"schedule":"yearly","scheduled_at":"2027-01-03T15:45:46Z"}',NULL,NULL,NULL,'["first","SUCCESS",1,0.000108,null,null,1798991146.113]
','{"wait":"tick","ran":["before"]}');
INSERT INTO "ecluse_messages" VALUES(2,'01a2dc3a6fe244f4531876a85ce46fff','jobs','finished',0,NULL,'9f5e4864c2034f3205b044c1518d83d0',NULL,'done','SUCCESS',NULL,'1','last',0,0.0,0,0,0,NULL,NULL,1798991146.978,1798991147.052,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'["first","SUCCESS",1,0.000098,null,null,1798991147.001]
["both","SUCCESS",1,0.00016,null,null,1798991147.014]
["sign-off","SKIPPED",1,0.000035,null,null,1798991147.026]
["work","SUCCESS",1,0.000088,null,null,1798991147.039]
["last","SUCCESS",1,0.000086,null,null,1798991147.052]
','{"wait":"finished","ran":["before","before","before","before","before"]}');
INSERT INTO "ecluse_messages" VALUES(3,'01a2dc3a702f75bccb10031a2efa8393','jobs','approval',0,NULL,'b26f9b7addd3fe1ed7fad9de04b41014',NULL,'awaiting','AWAITING_APPROVAL','pipeline/jobs/approval','1','sign-off',1,2.26300000178980553756e-05,0,0,0,NULL,NULL,1798991147.055,NULL,'01a2dc3a-7047-73a0-84f3-da2bfd0b9b4e',NULL,NULL,NULL,NULL,NULL,NULL,NULL,'["first","SUCCESS",1,0.000084,null,null,1798991147.072]
["both","SUCCESS",1,0.000131,null,null,1798991147.074]
','{"wait":"approval","ran":["before","before","before"]}');
INSERT INTO "ecluse_messages" VALUES(4,'01a2dc3a70603686b4be9d5913c8b5ce','jobs','dead-letter',0,NULL,'fef23a060ce914430a32db71eb1fe8cb','k','dead','FAILURE',NULL,'1','work',1,6.37200000142002e-05,0,0,0,NULL,NULL,1798991147.104,1798991147.126,NULL,'work','PermanentError','{"type":"PermanentError","message":"no such article","traceback":"Traceback (most recent call last):\n  File \"ecluse/pipelines/attempt.py\", line 107, in run\n    outcomes = await work(calls)\n               ^^^^^^^^^^^^^^^^^\n  File \"ecluse/pipelines/attempt.py\", line 124, in _single\n    self._passed(await handler.finish(returned) if handler.is_async else returned, call)\n                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^\n  File \"ecluse/pipelines/handler.py\", line 79, in finish\n    return await returned if inspect.isawaitable(returned) else returned\n           ^^^^^^^^^^^^^^\n  File \"tests/upgrades/app.py\", line 49, in work\n    raise PermanentError(\"no such article\")\necluse.pipelines.exceptions.PermanentError: no such article\n"}',NULL,NULL,NULL,NULL,'["first","SUCCESS",1,0.000099,null,null,1798991147.118]
["both","SUCCESS",1,0.00013,null,null,1798991147.121]
["sign-off","SKIPPED",1,0.000031,null,null,1798991147.124]
','{"wait":"dead letter","ran":["before","before","before"]}');
INSERT INTO "ecluse_messages" VALUES(5,'01a2dc3a708d1e3385ba5b0ccd12f590','jobs','its-key',0,NULL,'ecf300bb8e1923969eb4ec91a41d6c35','k','blocked','PENDING',NULL,NULL,NULL,0,0.0,0,0,0,NULL,NULL,1798991147.149,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'','{"wait":"its key","ran":[]}');
INSERT INTO "ecluse_messages" VALUES(6,'01a2dc3a709039cb209a4c5bc18b467a','narrow','stopped-stage',0,NULL,'11b100085079c72b6f9fd19fe80edae6',NULL,'driven','PENDING','pipeline/narrow/stopped-stage','1','last',0,0.0,0,0,0,NULL,NULL,1798991147.152,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'["first","SUCCESS",1,0.000082,null,null,1798991147.183]
','{"wait":"stopped stage","ran":["before"]}');
INSERT INTO "ecluse_messages" VALUES(7,'01a2dc3a70bd0aed930f60d967e863db','narrow','room',0,NULL,'c6451b77e8982f9ada1bbe29ac98a675',NULL,'driven','PENDING','pipeline/narrow/room','1','first',0,0.0,0,0,0,NULL,NULL,1798991147.197,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'','{"wait":"room","ran":[]}');
INSERT INTO "ecluse_messages" VALUES(8,'01a2dc3a70c019223bc95b58cfddbf48','jobs','woken',0,NULL,'f9ff21e6f93b5440c20ff2e63d7580c3',NULL,'driven','PENDING','pipeline/jobs/woken','1','last',0,0.0,0,0,0,NULL,NULL,1798991147.2,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'["first","SUCCESS",1,0.000075,null,null,1798991147.215]
["both","SUCCESS",1,0.00013,null,null,1798991147.217]
["sign-off","SKIPPED",1,0.000029,null,null,1798991147.22]
["work","SUCCESS",1,0.000066,null,null,1798991147.224]
','{"wait":"woken","ran":["before","before","before","before"]}');
INSERT INTO "ecluse_messages" VALUES(9,'01a2dc3a70c019223bc95b58cfddbf49','jobs','woken',1,NULL,'07cdbb794df933c213a3e4ea9272ec36',NULL,'done','CANCELLED',NULL,'1','last',0,0.0,0,0,0,NULL,NULL,1798991147.2,1798991147.243,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'["first","SUCCESS",1,0.000023,null,null,1798991147.215]
["both","SUCCESS",1,0.000078,null,null,1798991147.217]
["sign-off","SKIPPED",1,7e-6,null,null,1798991147.22]
["work","SUCCESS",1,0.000024,null,null,1798991147.224]
','{"wait":"cancelled","ran":["before","before","before","before"]}');
INSERT INTO "ecluse_messages" VALUES(10,'01a2dc3a71803d723774438768ac7c4f','jobs','branch',0,NULL,'43d0fdcc5c26efd62aafe68ccdb62679',NULL,'driven','PENDING','pipeline/jobs/branch','1','both',0,1.27340000005915499059e-04,0,0,0,NULL,1798991159.418,1798991147.392,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'{"quick":["\"before\"",{},[]]}','["first","SUCCESS",1,0.000077,null,null,1798991147.415]
','{"wait":"branch","ran":["before"]}');
INSERT INTO "ecluse_messages" VALUES(11,'01a2dc3a71ac5de115ef12ebfc0678ee','jobs','retry',0,NULL,'f11e2a886512dccc81934dc344c2d574',NULL,'driven','PENDING','pipeline/jobs/retry','1','work',1,6.1630000004697649274e-05,0,0,0,NULL,1798991159.467,1798991147.437,NULL,NULL,NULL,'ConnectionError','{"type":"ConnectionError","message":"the warehouse is down","traceback":"Traceback (most recent call last):\n  File \"ecluse/pipelines/attempt.py\", line 107, in run\n    outcomes = await work(calls)\n               ^^^^^^^^^^^^^^^^^\n  File \"ecluse/pipelines/attempt.py\", line 124, in _single\n    self._passed(await handler.finish(returned) if handler.is_async else returned, call)\n                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^\n  File \"ecluse/pipelines/handler.py\", line 79, in finish\n    return await returned if inspect.isawaitable(returned) else returned\n           ^^^^^^^^^^^^^^\n  File \"tests/upgrades/app.py\", line 47, in work\n    raise ConnectionError(\"the warehouse is down\")\nConnectionError: the warehouse is down\n"}',NULL,NULL,NULL,NULL,'["first","SUCCESS",1,0.000078,null,null,1798991147.454]
["both","SUCCESS",1,0.000119,null,null,1798991147.457]
["sign-off","SKIPPED",1,0.000028,null,null,1798991147.464]
','{"wait":"retry","ran":["before","before","before"]}');
INSERT INTO "ecluse_messages" VALUES(12,'01a2dc3a71da4dded551c825599988aa','jobs','dead-worker',0,NULL,'5c723eb8e6302fa628a252918ba6d95e',NULL,'driven','PENDING','pipeline/jobs/dead-worker','1','work',0,0.0,0,0,0,NULL,NULL,1798991147.482,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'["first","SUCCESS",1,0.000079,null,null,1798991147.494]
["both","SUCCESS",1,0.000118,null,null,1798991147.498]
["sign-off","SKIPPED",1,0.000024,null,null,1798991147.503]
','{"wait":"dead worker","ran":["before","before","before"]}');
INSERT INTO "ecluse_messages" VALUES(13,'01a2dc3a72057a03c1e9d73ba47843d3','jobs','slot',0,NULL,'b58e9c658bb8012906c10fe82637abf1',NULL,'driven','PENDING','pipeline/jobs/slot','1','work',0,0.0,0,0,0,NULL,NULL,1798991147.525,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'["first","SUCCESS",1,0.00007,null,null,1798991147.546]
["both","SUCCESS",1,0.000111,null,null,1798991147.55]
["sign-off","SKIPPED",1,0.000024,null,null,1798991147.554]
','{"wait":"slot","ran":["before","before","before"]}');
INSERT INTO "ecluse_messages" VALUES(14,'01a2dc3a72363dadb1e3c2c5b23c91b8','jobs','dispatcher',0,NULL,'281ae8d182962cc6557d3dda41de32df',NULL,'ready','PENDING',NULL,NULL,NULL,0,0.0,0,0,0,NULL,NULL,1798991147.575,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'','{"wait":"dispatcher","ran":[]}');
INSERT INTO "ecluse_messages" VALUES(15,'01a2dc3a72396170269725ec13b69894','jobs','callers-transaction',0,NULL,'03c3aa6b5ddd1f49c7ef54d2b1a5a587',NULL,'new','PENDING',NULL,NULL,NULL,0,0.0,0,0,0,NULL,NULL,1798991147.577,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'','{"wait":"caller''s transaction","ran":[]}');
CREATE TABLE ecluse_pipelines (
	name TEXT NOT NULL, 
	running BOOLEAN NOT NULL, 
	definition TEXT NOT NULL, 
	ledger TEXT NOT NULL, 
	CONSTRAINT ecluse_pipelines_pkey PRIMARY KEY (name)
);
INSERT INTO "ecluse_pipelines" VALUES('jobs',1,'{"description":"","enabled":true,"stages":[{"name":"first","kind":"stage","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"batch_size":null,"aliases":[],"enabled":true}},{"name":"both","kind":"parallel","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"batch_size":null,"aliases":[],"enabled":true}},{"name":"sign-off","kind":"approval","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"batch_size":null,"aliases":[],"enabled":true}},{"name":"work","kind":"stage","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":12.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"batch_size":null,"aliases":[],"enabled":true}},{"name":"last","kind":"stage","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"batch_size":null,"aliases":[],"enabled":true}}],"schedules":[]}','{"submitted":11,"ended":{"SUCCESS":{"count":1,"seconds":0.07400012016296387},"FAILURE":{"count":1,"seconds":0.021999835968017578},"CANCELLED":{"count":1,"seconds":0.042999982833862305}},"ended_by_period":{"119932743":3},"workflows":6,"part_filled_at":0.0,"lead":"f1e8bfdd0149","lead_until":1798991148.036,"paused":["last"],"plans":{"1":{"stages":["first","both","sign-off","work","last"],"approvals":["sign-off"]}},"stages":{"":{"held":{"blocked":1,"ready":1},"causes":{},"steps":{},"retries":0,"dead_letters":0,"abandoned":0,"calls":{"count":0,"seconds":0.0},"mean_seconds":null,"buckets":{},"next_call_at":0.0,"unattended_since":null},"first":{"held":{},"causes":{},"steps":{"SUCCESS":{"count":9,"seconds":0.0006834900000285415}},"retries":0,"dead_letters":0,"abandoned":0,"calls":{"count":9,"seconds":0.0006834900000285415},"mean_seconds":0.00007594333333650463,"buckets":{"-53":2,"-54":2,"-55":4,"-62":1},"next_call_at":0.0,"unattended_since":null},"both":{"held":{"driven":1},"causes":{},"steps":{"SUCCESS":{"count":8,"seconds":0.0009756899999899815}},"retries":0,"dead_letters":0,"abandoned":0,"calls":{"count":9,"seconds":0.001103029999995897},"mean_seconds":0.00012255888888843298,"buckets":{"-50":1,"-52":6,"-55":1,"-53":1},"next_call_at":0.0,"unattended_since":null},"sign-off":{"held":{"awaiting":1},"causes":{},"steps":{"SKIPPED":{"count":7,"seconds":0.00017746999998280444}},"retries":0,"dead_letters":0,"abandoned":0,"calls":{"count":8,"seconds":0.0002001000000007025},"mean_seconds":0.000025012500000087812,"buckets":{"-59":1,"-62":1,"-60":2,"-68":1,"-61":3},"next_call_at":0.0,"unattended_since":null},"work":{"held":{"dead":1,"driven":3},"causes":{"PermanentError":1},"steps":{"SUCCESS":{"count":3,"seconds":0.00017806000002451583},"FAILURE":{"count":1,"seconds":0.0000637200000142002}},"retries":1,"dead_letters":1,"abandoned":0,"calls":{"count":5,"seconds":0.0003034100000434137},"mean_seconds":0.00006068200000868274,"buckets":{"-54":1,"-56":3,"-61":1},"next_call_at":0.0,"unattended_since":null},"last":{"held":{"driven":1},"causes":{},"steps":{"SUCCESS":{"count":1,"seconds":0.00008564999998839085}},"retries":0,"dead_letters":0,"abandoned":0,"calls":{"count":1,"seconds":0.00008564999998839085},"mean_seconds":0.00008564999998839085,"buckets":{"-54":1},"next_call_at":0.0,"unattended_since":null}},"claims":{"1a22bc02b5e205bc":{"workflow_id":"pipeline/jobs/dead-worker","worker":"f1e8bfdd0149","stage":"work","names":["work"],"next":"last","seqs":[12],"slots":1,"wanted":1,"batch_size":1,"expires_at":1798991150.503,"in_workflow":1,"alone":false,"revoked":false}},"waiters":[{"stage":"work","worker":"f1e8bfdd0149","since":1798991147.556,"until":1798991150.057,"for_slot":true}]}');
INSERT INTO "ecluse_pipelines" VALUES('narrow',1,'{"description":"","enabled":true,"stages":[{"name":"first","kind":"stage","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"batch_size":null,"aliases":[],"enabled":true}},{"name":"last","kind":"stage","description":"","enabled":true,"options":{"concurrency":1,"queue_size":1,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"batch_size":null,"aliases":[],"enabled":true}}],"schedules":[]}','{"submitted":2,"ended":{},"ended_by_period":{},"workflows":2,"part_filled_at":0.0,"lead":"f1e8bfdd0149","lead_until":1798991147.701,"paused":["last"],"plans":{"1":{"stages":["first","last"],"approvals":[]}},"stages":{"":{"held":{},"causes":{},"steps":{},"retries":0,"dead_letters":0,"abandoned":0,"calls":{"count":0,"seconds":0.0},"mean_seconds":null,"buckets":{},"next_call_at":0.0,"unattended_since":null},"first":{"held":{"driven":1},"causes":{},"steps":{"SUCCESS":{"count":1,"seconds":0.00008237000000121952}},"retries":0,"dead_letters":0,"abandoned":0,"calls":{"count":1,"seconds":0.00008237000000121952},"mean_seconds":0.00008237000000121952,"buckets":{"-54":1},"next_call_at":0.0,"unattended_since":null},"last":{"held":{"driven":1},"causes":{},"steps":{},"retries":0,"dead_letters":0,"abandoned":0,"calls":{"count":0,"seconds":0.0},"mean_seconds":null,"buckets":{},"next_call_at":0.0,"unattended_since":null}},"claims":{},"waiters":[{"stage":"first","worker":"f1e8bfdd0149","since":1798991147.21,"until":1798991149.711,"for_slot":false}]}');
INSERT INTO "ecluse_pipelines" VALUES('ticks',1,'{"description":"","enabled":true,"stages":[{"name":"first","kind":"stage","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"batch_size":null,"aliases":[],"enabled":true}}],"schedules":["yearly"]}','{"submitted":1,"ended":{"SUCCESS":{"count":1,"seconds":0.039999961853027344}},"ended_by_period":{"119932743":1},"workflows":0,"part_filled_at":0.0,"lead":"f1e8bfdd0149","lead_until":1798991146.581,"paused":[],"plans":{"1":{"stages":["first"],"approvals":[]}},"stages":{"":{"held":{},"causes":{},"steps":{},"retries":0,"dead_letters":0,"abandoned":0,"calls":{"count":0,"seconds":0.0},"mean_seconds":null,"buckets":{},"next_call_at":0.0,"unattended_since":null},"first":{"held":{},"causes":{},"steps":{"SUCCESS":{"count":1,"seconds":0.00010767999998506639}},"retries":0,"dead_letters":0,"abandoned":0,"calls":{"count":1,"seconds":0.00010767999998506639},"mean_seconds":0.00010767999998506639,"buckets":{"-53":1},"next_call_at":0.0,"unattended_since":null}},"claims":{},"waiters":[]}');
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
INSERT INTO "ecluse_workers" VALUES('f1e8bfdd0149','{"jobs":["first","both","sign-off","work","last"],"narrow":["first","last"],"ticks":["first"]}',1798991150.501);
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
INSERT INTO "ecluse_workflows" VALUES('pipeline/jobs/approval','jobs','approval','1',1798991147.059,0.0,0);
INSERT INTO "ecluse_workflows" VALUES('pipeline/narrow/stopped-stage','narrow','stopped-stage','1',1798991147.161,0.0,0);
INSERT INTO "ecluse_workflows" VALUES('pipeline/narrow/room','narrow','room','1',1798991147.201,0.0,0);
INSERT INTO "ecluse_workflows" VALUES('pipeline/jobs/woken','jobs','woken','1',1798991147.203,0.0,0);
INSERT INTO "ecluse_workflows" VALUES('pipeline/jobs/branch','jobs','branch','1',1798991147.404,0.0,0);
INSERT INTO "ecluse_workflows" VALUES('pipeline/jobs/retry','jobs','retry','1',1798991147.444,0.0,0);
INSERT INTO "ecluse_workflows" VALUES('pipeline/jobs/dead-worker','jobs','dead-worker','1',1798991147.485,0.0,0);
INSERT INTO "ecluse_workflows" VALUES('pipeline/jobs/slot','jobs','slot','1',1798991147.536,0.0,0);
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
INSERT INTO "workflow_definitions" VALUES('01a2dc3a-62e1-7aef-9f07-abb953090208','acme','manager',1,'E',NULL,0,1,'2027-01-03 15:45:43.650000',NULL);
INSERT INTO "workflow_definitions" VALUES('01a2dc3a-62e6-7de3-a6df-e76b018677d6','acme','board',1,'E',NULL,0,1,'2027-01-03 15:45:43.655000',NULL);
INSERT INTO "workflow_definitions" VALUES('01a2dc3a-62e8-7835-86fd-cf8e526a2b2c','acme','two',1,'E',NULL,0,1,'2027-01-03 15:45:43.656000',NULL);
INSERT INTO "workflow_definitions" VALUES('01a2dc3a-62ea-7420-9eef-61e969481397','acme','deadline',1,'E',NULL,0,1,'2027-01-03 15:45:43.658000',NULL);
INSERT INTO "workflow_definitions" VALUES('01a2dc3a-62eb-7c31-a66f-ddc1412b61db','acme','reminder',1,'E',NULL,0,1,'2027-01-03 15:45:43.659000',NULL);
INSERT INTO "workflow_definitions" VALUES('01a2dc3a-62ed-7318-8557-8846b8fa960b','acme','legal',1,'E',NULL,0,1,'2027-01-03 15:45:43.661000',NULL);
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
INSERT INTO "workflow_directories" VALUES('acme','01a2dc3a-6f0f-79f5-be42-11f07ffd2042',NULL,NULL);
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
INSERT INTO "workflow_events" VALUES('acme',1,'01a2dc3a-676c-7b1d-8a4e-2330c92760d6','approval.started','2027-01-03 15:45:44.812000','ana',NULL,'{"entity_type":"E","entity_id":"own directory","status":"PENDING","step":null,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',2,'01a2dc3a-676c-7b1d-8a4e-2330c92760d6','step.assigned','2027-01-03 15:45:44.867000',NULL,NULL,'{"entity_type":"E","entity_id":"own directory","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":["bob"],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',3,'01a2dc3a-676c-7b1d-8a4e-2330c92760d6','step.approved','2027-01-03 15:45:44.888000','bob',NULL,'{"entity_type":"E","entity_id":"own directory","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":["bob"],"reason":null,"action_id":"01a2dc3a-67b8-7d66-9393-312d3e01a2cb","refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',4,'01a2dc3a-676c-7b1d-8a4e-2330c92760d6','step.assigned','2027-01-03 15:45:44.921000',NULL,NULL,'{"entity_type":"E","entity_id":"own directory","status":"IN_PROGRESS","step":2,"on_behalf_of":null,"to":null,"assignees":["hana"],"approved_by":["bob"],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',5,'01a2dc3a-6c38-760c-8472-8b3395660aed','approval.started','2027-01-03 15:45:46.040000','ana',NULL,'{"entity_type":"E","entity_id":"closed","status":"PENDING","step":null,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',6,'01a2dc3a-6c38-760c-8472-8b3395660aed','step.assigned','2027-01-03 15:45:46.063000',NULL,NULL,'{"entity_type":"E","entity_id":"closed","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":["bob"],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',7,'01a2dc3a-6c38-760c-8472-8b3395660aed','step.rejected','2027-01-03 15:45:46.095000','bob',NULL,'{"entity_type":"E","entity_id":"closed","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":"01a2dc3a-6c70-7004-8955-e7fa3d0a5a87","refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',8,'01a2dc3a-6c38-760c-8472-8b3395660aed','approval.closed','2027-01-03 15:45:46.115000','bob',NULL,'{"entity_type":"E","entity_id":"closed","status":"REJECTED","step":1,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":"bob rejected step 1 (Direct_Manager)","action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',9,'01a2dc3a-6c88-74e8-999b-c1df3f617bb3','approval.started','2027-01-03 15:45:46.120000','ana',NULL,'{"entity_type":"E","entity_id":"person","status":"PENDING","step":null,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',10,'01a2dc3a-6c88-74e8-999b-c1df3f617bb3','step.assigned','2027-01-03 15:45:46.136000',NULL,NULL,'{"entity_type":"E","entity_id":"person","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":["bob"],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',11,'01a2dc3a-6c9f-7f84-a23a-b1e450d43506','approval.started','2027-01-03 15:45:46.143000','ana',NULL,'{"entity_type":"E","entity_id":"reminder","status":"PENDING","step":null,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',12,'01a2dc3a-6c9f-7f84-a23a-b1e450d43506','step.assigned','2027-01-03 15:45:46.169000',NULL,NULL,'{"entity_type":"E","entity_id":"reminder","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":["bob"],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',13,'01a2dc3a-6ccb-74df-97e8-ecf1a372031c','approval.started','2027-01-03 15:45:46.187000','ana',NULL,'{"entity_type":"E","entity_id":"quorum","status":"PENDING","step":null,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',14,'01a2dc3a-6ccb-74df-97e8-ecf1a372031c','step.assigned','2027-01-03 15:45:46.227000',NULL,NULL,'{"entity_type":"E","entity_id":"quorum","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":["b1","b2","b3"],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',15,'01a2dc3a-6ccb-74df-97e8-ecf1a372031c','step.voted','2027-01-03 15:45:46.252000','b1',NULL,'{"entity_type":"E","entity_id":"quorum","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":"01a2dc3a-6d0c-7648-8eeb-3ca8b495c3ae","refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',16,'01a2dc3a-6d21-7288-a38d-700fb9553bbb','approval.started','2027-01-03 15:45:46.273000','ana',NULL,'{"entity_type":"E","entity_id":"delegate","status":"PENDING","step":null,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',17,'01a2dc3a-6d21-7288-a38d-700fb9553bbb','step.assigned','2027-01-03 15:45:46.335000',NULL,NULL,'{"entity_type":"E","entity_id":"delegate","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":["bob"],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',18,'01a2dc3a-6d21-7288-a38d-700fb9553bbb','step.delegated','2027-01-03 15:45:46.357000','bob',NULL,'{"entity_type":"E","entity_id":"delegate","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":"eve","assignees":[],"approved_by":[],"reason":null,"action_id":"01a2dc3a-6d75-753a-a8a1-36400c1825e9","refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',19,'01a2dc3a-6d21-7288-a38d-700fb9553bbb','step.assigned','2027-01-03 15:45:46.366000',NULL,NULL,'{"entity_type":"E","entity_id":"delegate","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":["eve"],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',20,'01a2dc3a-6d86-74c5-84fb-f9538f81cdef','approval.started','2027-01-03 15:45:46.374000','ana',NULL,'{"entity_type":"E","entity_id":"signalled","status":"PENDING","step":null,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',21,'01a2dc3a-6d86-74c5-84fb-f9538f81cdef','step.assigned','2027-01-03 15:45:46.544000',NULL,NULL,'{"entity_type":"E","entity_id":"signalled","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":["bob"],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',22,'01a2dc3a-6d86-74c5-84fb-f9538f81cdef','step.approved','2027-01-03 15:45:46.601000','bob',NULL,'{"entity_type":"E","entity_id":"signalled","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":["bob"],"reason":null,"action_id":"7d3fcbf5-738f-4936-b410-ecf5723ad895","refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',23,'01a2dc3a-6d86-74c5-84fb-f9538f81cdef','step.assigned','2027-01-03 15:45:46.601000',NULL,NULL,'{"entity_type":"E","entity_id":"signalled","status":"IN_PROGRESS","step":2,"on_behalf_of":null,"to":null,"assignees":["hana"],"approved_by":["bob"],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',24,'01a2dc3a-6e7d-7c76-9d43-4d34a3352d62','approval.started','2027-01-03 15:45:46.621000','ana',NULL,'{"entity_type":"E","entity_id":"nobody eligible","status":"PENDING","step":null,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',25,'01a2dc3a-6e7d-7c76-9d43-4d34a3352d62','step.assigned','2027-01-03 15:45:46.755000',NULL,NULL,'{"entity_type":"E","entity_id":"nobody eligible","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":["lea"],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',26,'01a2dc3a-6e7d-7c76-9d43-4d34a3352d62','step.unassigned','2027-01-03 15:45:46.963000',NULL,NULL,'{"entity_type":"E","entity_id":"nobody eligible","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":"nobody is eligible: role LEGAL (lea is inactive)","action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',27,'01a2dc3a-7047-73a0-84f3-da2bfd0b9b4e','approval.started','2027-01-03 15:45:47.079000','ana',NULL,'{"entity_type":"E","entity_id":"01a2dc3a702f75bccb10031a2efa8393","status":"PENDING","step":null,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',28,'01a2dc3a-7047-73a0-84f3-da2bfd0b9b4e','step.assigned','2027-01-03 15:45:47.172000',NULL,NULL,'{"entity_type":"E","entity_id":"01a2dc3a702f75bccb10031a2efa8393","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":["bob"],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',29,'01a2dc3a-70ee-7b34-982a-b43682eb732b','approval.started','2027-01-03 15:45:47.246000','ana',NULL,'{"entity_type":"E","entity_id":"deadline","status":"PENDING","step":null,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO "workflow_events" VALUES('acme',30,'01a2dc3a-70ee-7b34-982a-b43682eb732b','step.assigned','2027-01-03 15:45:47.379000',NULL,NULL,'{"entity_type":"E","entity_id":"deadline","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":["bob"],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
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
INSERT INTO "workflow_instances" VALUES('01a2dc3a-676c-7b1d-8a4e-2330c92760d6','acme','01a2dc3a-62e8-7835-86fd-cf8e526a2b2c','E','own directory','ana','ana',NULL,'{}','IN_PROGRESS',2,NULL,0,0,'2027-01-03 15:45:44.812000',NULL,4,NULL,NULL,1798991144.812);
INSERT INTO "workflow_instances" VALUES('01a2dc3a-6c38-760c-8472-8b3395660aed','acme','01a2dc3a-62e1-7aef-9f07-abb953090208','E','closed','ana','ana',NULL,'{}','REJECTED',NULL,NULL,0,0,'2027-01-03 15:45:46.040000','2027-01-03 15:45:46.115000',4,NULL,NULL,1798991146.04);
INSERT INTO "workflow_instances" VALUES('01a2dc3a-6c88-74e8-999b-c1df3f617bb3','acme','01a2dc3a-62e1-7aef-9f07-abb953090208','E','person','ana','ana',NULL,'{}','IN_PROGRESS',1,NULL,0,0,'2027-01-03 15:45:46.120000',NULL,2,NULL,NULL,1798991146.12);
INSERT INTO "workflow_instances" VALUES('01a2dc3a-6c9f-7f84-a23a-b1e450d43506','acme','01a2dc3a-62eb-7c31-a66f-ddc1412b61db','E','reminder','ana','ana',NULL,'{}','IN_PROGRESS',1,NULL,0,0,'2027-01-03 15:45:46.143000',NULL,2,NULL,NULL,1798991146.143);
INSERT INTO "workflow_instances" VALUES('01a2dc3a-6ccb-74df-97e8-ecf1a372031c','acme','01a2dc3a-62e6-7de3-a6df-e76b018677d6','E','quorum','ana','ana',NULL,'{}','IN_PROGRESS',1,NULL,0,0,'2027-01-03 15:45:46.187000',NULL,3,NULL,NULL,1798991146.187);
INSERT INTO "workflow_instances" VALUES('01a2dc3a-6d21-7288-a38d-700fb9553bbb','acme','01a2dc3a-62e1-7aef-9f07-abb953090208','E','delegate','ana','ana',NULL,'{}','IN_PROGRESS',1,NULL,0,0,'2027-01-03 15:45:46.273000',NULL,4,NULL,NULL,1798991146.273);
INSERT INTO "workflow_instances" VALUES('01a2dc3a-6d86-74c5-84fb-f9538f81cdef','acme','01a2dc3a-62e8-7835-86fd-cf8e526a2b2c','E','signalled','ana','ana',NULL,'{}','IN_PROGRESS',2,NULL,0,0,'2027-01-03 15:45:46.374000',NULL,4,NULL,NULL,1798991146.374);
INSERT INTO "workflow_instances" VALUES('01a2dc3a-6e7d-7c76-9d43-4d34a3352d62','acme','01a2dc3a-62ed-7318-8557-8846b8fa960b','E','nobody eligible','ana','ana',NULL,'{}','IN_PROGRESS',1,NULL,1,1,'2027-01-03 15:45:46.621000',NULL,3,NULL,NULL,1798991146.621);
INSERT INTO "workflow_instances" VALUES('01a2dc3a-7047-73a0-84f3-da2bfd0b9b4e','acme','01a2dc3a-62e1-7aef-9f07-abb953090208','E','01a2dc3a702f75bccb10031a2efa8393','ana','ana',NULL,'{}','IN_PROGRESS',1,NULL,0,0,'2027-01-03 15:45:47.079000',NULL,2,NULL,NULL,1798991147.079);
INSERT INTO "workflow_instances" VALUES('01a2dc3a-70ee-7b34-982a-b43682eb732b','acme','01a2dc3a-62ea-7420-9eef-61e969481397','E','deadline','ana','ana',NULL,'{}','IN_PROGRESS',1,'2027-01-03 15:45:59.379000',0,0,'2027-01-03 15:45:47.246000',NULL,2,NULL,NULL,1798991147.246);
INSERT INTO "workflow_instances" VALUES('01a2dc3a-723d-7523-91b8-91ee3109126b','acme','01a2dc3a-62e1-7aef-9f07-abb953090208','E','stored decision','ana','ana',NULL,'{}','PENDING',1,NULL,0,0,'2027-01-03 15:45:47.581000',NULL,0,'[{"id":"01a2dc3a-723f-70f9-b5b8-aa93e6792756","at":"2027-01-03T15:45:47.582000Z","verb":"approve","actor":"bob","step":1,"comment":null,"to":null,"from_":null}]',1798991149.582,1798991147.581);
INSERT INTO "workflow_instances" VALUES('01a2dc3a-7244-7000-ab41-e3d9317d1514','acme','01a2dc3a-62e1-7aef-9f07-abb953090208','E','unstarted','ana','ana',NULL,'{}','PENDING',1,NULL,0,0,'2027-01-03 15:45:47.587000',NULL,0,NULL,1798991147.587,1798991147.587);
CREATE TABLE workflow_participants (
	tenant_id TEXT NOT NULL, 
	person TEXT NOT NULL, 
	instance_id TEXT NOT NULL, 
	step INTEGER, 
	urgency BIGINT, 
	CONSTRAINT workflow_participants_pkey PRIMARY KEY (tenant_id, person, instance_id)
);
INSERT INTO "workflow_participants" VALUES('acme','ana','01a2dc3a-676c-7b1d-8a4e-2330c92760d6',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','bob','01a2dc3a-676c-7b1d-8a4e-2330c92760d6',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','hana','01a2dc3a-676c-7b1d-8a4e-2330c92760d6',2,101798991144921000);
INSERT INTO "workflow_participants" VALUES('acme','ana','01a2dc3a-6c38-760c-8472-8b3395660aed',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','bob','01a2dc3a-6c38-760c-8472-8b3395660aed',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','ana','01a2dc3a-6c88-74e8-999b-c1df3f617bb3',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','bob','01a2dc3a-6c88-74e8-999b-c1df3f617bb3',1,101798991146136000);
INSERT INTO "workflow_participants" VALUES('acme','ana','01a2dc3a-6c9f-7f84-a23a-b1e450d43506',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','bob','01a2dc3a-6c9f-7f84-a23a-b1e450d43506',1,101798991146169000);
INSERT INTO "workflow_participants" VALUES('acme','ana','01a2dc3a-6ccb-74df-97e8-ecf1a372031c',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','b1','01a2dc3a-6ccb-74df-97e8-ecf1a372031c',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','b2','01a2dc3a-6ccb-74df-97e8-ecf1a372031c',1,101798991146227000);
INSERT INTO "workflow_participants" VALUES('acme','b3','01a2dc3a-6ccb-74df-97e8-ecf1a372031c',1,101798991146227000);
INSERT INTO "workflow_participants" VALUES('acme','ana','01a2dc3a-6d21-7288-a38d-700fb9553bbb',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','bob','01a2dc3a-6d21-7288-a38d-700fb9553bbb',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','eve','01a2dc3a-6d21-7288-a38d-700fb9553bbb',1,101798991146335000);
INSERT INTO "workflow_participants" VALUES('acme','ana','01a2dc3a-6d86-74c5-84fb-f9538f81cdef',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','bob','01a2dc3a-6d86-74c5-84fb-f9538f81cdef',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','hana','01a2dc3a-6d86-74c5-84fb-f9538f81cdef',2,101798991146601000);
INSERT INTO "workflow_participants" VALUES('acme','ana','01a2dc3a-6e7d-7c76-9d43-4d34a3352d62',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','lea','01a2dc3a-6e7d-7c76-9d43-4d34a3352d62',1,NULL);
INSERT INTO "workflow_participants" VALUES('acme','ana','01a2dc3a-7047-73a0-84f3-da2bfd0b9b4e',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','bob','01a2dc3a-7047-73a0-84f3-da2bfd0b9b4e',1,101798991147172000);
INSERT INTO "workflow_participants" VALUES('acme','ana','01a2dc3a-70ee-7b34-982a-b43682eb732b',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','bob','01a2dc3a-70ee-7b34-982a-b43682eb732b',1,1798991159379000);
INSERT INTO "workflow_participants" VALUES('acme','ana','01a2dc3a-723d-7523-91b8-91ee3109126b',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','ana','01a2dc3a-7244-7000-ab41-e3d9317d1514',NULL,NULL);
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
INSERT INTO "workflow_step_definitions" VALUES('01a2dc3a-62e1-7aef-9f07-abb953090208',1,'Direct_Manager','DIRECT_MANAGER',0,'STOP','{}');
INSERT INTO "workflow_step_definitions" VALUES('01a2dc3a-62e6-7de3-a6df-e76b018677d6',1,'Role','ROLE',0,'STOP','{"role":"BOARD","quorum":2}');
INSERT INTO "workflow_step_definitions" VALUES('01a2dc3a-62e8-7835-86fd-cf8e526a2b2c',1,'Direct_Manager','DIRECT_MANAGER',0,'STOP','{}');
INSERT INTO "workflow_step_definitions" VALUES('01a2dc3a-62e8-7835-86fd-cf8e526a2b2c',2,'Hr_Manager','HR_MANAGER',0,'STOP','{}');
INSERT INTO "workflow_step_definitions" VALUES('01a2dc3a-62ea-7420-9eef-61e969481397',1,'Direct_Manager','DIRECT_MANAGER',0,'STOP','{"due_in":"PT12S"}');
INSERT INTO "workflow_step_definitions" VALUES('01a2dc3a-62eb-7c31-a66f-ddc1412b61db',1,'Direct_Manager','DIRECT_MANAGER',0,'STOP','{"remind_every":"P30D"}');
INSERT INTO "workflow_step_definitions" VALUES('01a2dc3a-62ed-7318-8557-8846b8fa960b',1,'Legal','ROLE',0,'STOP','{"role":"LEGAL"}');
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
INSERT INTO "workflow_step_instances" VALUES('01a2dc3a-676c-7b1d-8a4e-2330c92760d6',1,'Direct_Manager','APPROVED','2027-01-03 15:45:44.867000',NULL,'bob','2027-01-03 15:45:44.888000',NULL,'{"assignees":["bob"],"votes":[{"actor":"bob","seat":"bob","at":"2027-01-03T15:45:44.888000Z"}]}');
INSERT INTO "workflow_step_instances" VALUES('01a2dc3a-676c-7b1d-8a4e-2330c92760d6',2,'Hr_Manager','PENDING','2027-01-03 15:45:44.921000',NULL,NULL,NULL,NULL,'{"assignees":["hana"]}');
INSERT INTO "workflow_step_instances" VALUES('01a2dc3a-6c38-760c-8472-8b3395660aed',1,'Direct_Manager','REJECTED','2027-01-03 15:45:46.063000',NULL,'bob','2027-01-03 15:45:46.095000',NULL,'{"assignees":["bob"]}');
INSERT INTO "workflow_step_instances" VALUES('01a2dc3a-6c88-74e8-999b-c1df3f617bb3',1,'Direct_Manager','PENDING','2027-01-03 15:45:46.136000',NULL,NULL,NULL,NULL,'{"assignees":["bob"]}');
INSERT INTO "workflow_step_instances" VALUES('01a2dc3a-6c9f-7f84-a23a-b1e450d43506',1,'Direct_Manager','PENDING','2027-01-03 15:45:46.169000',NULL,NULL,NULL,NULL,'{"assignees":["bob"],"remind_at":"2027-02-02T15:45:46.169000Z"}');
INSERT INTO "workflow_step_instances" VALUES('01a2dc3a-6ccb-74df-97e8-ecf1a372031c',1,'Role','PENDING','2027-01-03 15:45:46.227000',NULL,NULL,NULL,NULL,'{"assignees":["b2","b3"],"votes":[{"actor":"b1","seat":"b1","at":"2027-01-03T15:45:46.252000Z"}]}');
INSERT INTO "workflow_step_instances" VALUES('01a2dc3a-6d21-7288-a38d-700fb9553bbb',1,'Direct_Manager','PENDING','2027-01-03 15:45:46.335000',NULL,NULL,NULL,NULL,'{"assignees":["eve"],"delegations":{"bob":"eve"},"delegated_whole":true}');
INSERT INTO "workflow_step_instances" VALUES('01a2dc3a-6d86-74c5-84fb-f9538f81cdef',1,'Direct_Manager','APPROVED','2027-01-03 15:45:46.544000',NULL,'bob','2027-01-03 15:45:46.601000',NULL,'{"assignees":["bob"],"votes":[{"actor":"bob","seat":"bob","at":"2027-01-03T15:45:46.601000Z"}]}');
INSERT INTO "workflow_step_instances" VALUES('01a2dc3a-6d86-74c5-84fb-f9538f81cdef',2,'Hr_Manager','PENDING','2027-01-03 15:45:46.601000',NULL,NULL,NULL,NULL,'{"assignees":["hana"]}');
INSERT INTO "workflow_step_instances" VALUES('01a2dc3a-6e7d-7c76-9d43-4d34a3352d62',1,'Legal','PENDING','2027-01-03 15:45:46.755000',NULL,NULL,NULL,NULL,'{"reason":"nobody is eligible: role LEGAL (lea is inactive)","awaited":["lea"]}');
INSERT INTO "workflow_step_instances" VALUES('01a2dc3a-7047-73a0-84f3-da2bfd0b9b4e',1,'Direct_Manager','PENDING','2027-01-03 15:45:47.172000',NULL,NULL,NULL,NULL,'{"assignees":["bob"]}');
INSERT INTO "workflow_step_instances" VALUES('01a2dc3a-70ee-7b34-982a-b43682eb732b',1,'Direct_Manager','PENDING','2027-01-03 15:45:47.379000','2027-01-03 15:45:59.379000',NULL,NULL,NULL,'{"assignees":["bob"]}');
INSERT INTO "workflow_step_instances" VALUES('01a2dc3a-723d-7523-91b8-91ee3109126b',1,'Direct_Manager','PENDING',NULL,NULL,NULL,NULL,NULL,'{}');
INSERT INTO "workflow_step_instances" VALUES('01a2dc3a-7244-7000-ab41-e3d9317d1514',1,'Direct_Manager','PENDING',NULL,NULL,NULL,NULL,NULL,'{}');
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
INSERT INTO "workflow_subscriptions" VALUES('ecluse:pipelines','acme',30,0,NULL,1798991147.463,'01a2dc3a-71c5-70fb-93a6-69ad16254cf6');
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
INSERT INTO "workflow_totals" VALUES('acme',30,9,3,110,3,3,3,3,3,3,3,3);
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
