BEGIN TRANSACTION;
CREATE TABLE application_versions (
    version_id TEXT NOT NULL PRIMARY KEY,
    version_name TEXT NOT NULL UNIQUE,
    version_timestamp INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000),
    created_at INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000)
, "application_name" TEXT DEFAULT NULL);
CREATE TABLE closings (
	repository_id INTEGER NOT NULL, 
	number INTEGER NOT NULL, 
	closes INTEGER NOT NULL, 
	PRIMARY KEY (repository_id, number, closes), 
	FOREIGN KEY(repository_id, number) REFERENCES issues (repository_id, number) ON DELETE CASCADE, 
	FOREIGN KEY(repository_id) REFERENCES repositories (id) ON DELETE CASCADE
);
INSERT INTO "closings" VALUES(1,2,1);
CREATE TABLE comments (
	repository_id INTEGER NOT NULL, 
	number INTEGER NOT NULL, 
	id BIGINT NOT NULL, 
	author TEXT, 
	by_bot BOOLEAN NOT NULL, 
	edited BOOLEAN NOT NULL, 
	created_at DOUBLE NOT NULL, 
	url TEXT NOT NULL, 
	body TEXT NOT NULL, 
	PRIMARY KEY (repository_id, number, id), 
	FOREIGN KEY(repository_id, number) REFERENCES issues (repository_id, number) ON DELETE CASCADE, 
	FOREIGN KEY(repository_id) REFERENCES repositories (id) ON DELETE CASCADE
);
INSERT INTO "comments" VALUES(1,1,1004,'maintainer',0,0,1772323200.0,'http://127.0.0.1:35271/acme/terraform-provider-demo/issues/1#issuecomment-1004','/workaround Set `refresh_gateway = false`.');
INSERT INTO "comments" VALUES(1,3,1011,'tftriage[bot]',1,1,1772323204.0,'http://127.0.0.1:35271/acme/terraform-provider-demo/issues/3#issuecomment-1011','<!-- tftriage:reply edits=1&sum=d32346f6&duplicate=acme%2Fterraform-provider-demo%231&from=acme%2Fterraform-provider-demo%231 -->
Thank you.

This looks like a known problem.

**[#1](http://127.0.0.1:35271/acme/terraform-provider-demo/issues/1)** (closed): Crash on apply

- Why: same panic in `widget.expandGateway`.
- Fixed in version 1.3.0 of the `demo` provider. You are on 1.2.3, so **upgrade to 1.3.0 or later**.

Workaround, from [a comment](http://127.0.0.1:35271/acme/terraform-provider-demo/issues/1#issuecomment-1004) by `maintainer`:

> Set `refresh_gateway = false`.

---

Read from the report: `demo` provider 1.2.3; a panic in `widget.expandGateway`.

This reply is automatic, and can be wrong. A maintainer can withdraw the suggestion with `/not-duplicate`.');
CREATE TABLE dbos_migrations (version INTEGER NOT NULL PRIMARY KEY);
INSERT INTO "dbos_migrations" VALUES(142);
CREATE TABLE decisions (
	id INTEGER NOT NULL, 
	repository_id INTEGER NOT NULL, 
	number INTEGER NOT NULL, 
	at DOUBLE NOT NULL, 
	decision TEXT NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(repository_id, number) REFERENCES issues (repository_id, number) ON DELETE CASCADE, 
	FOREIGN KEY(repository_id) REFERENCES repositories (id) ON DELETE CASCADE
);
INSERT INTO "decisions" VALUES(1,1,1,1772323201.0,'{"issue":{"repo":"acme/terraform-provider-demo","number":1},"title":"Crash on apply","at":"2026-03-01T00:00:01Z","facts":{"tool":"terraform","core_version":"1.9.5","providers":{"demo":"1.2.3"},"panics":[{"message":"runtime error: invalid memory address or nil pointer dereference","component":"demo","culprit":"widget.expandGateway","frames":[{"function":"widget.expandGateway","own":true,"file":"gateway.go","line":52},{"function":"widget.resourceGatewayCreate","own":true,"file":"gateway.go","line":118}],"signature":"eef25a44e914facf","package":"github.com/acme/terraform-provider-demo/internal/widget"}],"crashed":true,"kind":"bug"},"actions":["obey /workaround from maintainer"],"notes":["no comment: nothing matches","no labels: the issue is closed"],"searched":true}');
INSERT INTO "decisions" VALUES(2,1,1,1772323202.0,'{"issue":{"repo":"acme/terraform-provider-demo","number":1},"title":"Crash on apply","at":"2026-03-01T00:00:02Z","facts":{"tool":"terraform","core_version":"1.9.5","providers":{"demo":"1.2.3"},"panics":[{"message":"runtime error: invalid memory address or nil pointer dereference","component":"demo","culprit":"widget.expandGateway","frames":[{"function":"widget.expandGateway","own":true,"file":"gateway.go","line":52},{"function":"widget.resourceGatewayCreate","own":true,"file":"gateway.go","line":118}],"signature":"eef25a44e914facf","package":"github.com/acme/terraform-provider-demo/internal/widget"}],"crashed":true,"kind":"bug"},"notes":["no comment: nothing matches","no labels: the issue is closed"],"searched":true}');
INSERT INTO "decisions" VALUES(3,1,1,1772323203.0,'{"issue":{"repo":"acme/terraform-provider-demo","number":1},"title":"Crash on apply","at":"2026-03-01T00:00:03Z","facts":{"tool":"terraform","core_version":"1.9.5","providers":{"demo":"1.2.3"},"panics":[{"message":"runtime error: invalid memory address or nil pointer dereference","component":"demo","culprit":"widget.expandGateway","frames":[{"function":"widget.expandGateway","own":true,"file":"gateway.go","line":52},{"function":"widget.resourceGatewayCreate","own":true,"file":"gateway.go","line":118}],"signature":"eef25a44e914facf","package":"github.com/acme/terraform-provider-demo/internal/widget"}],"crashed":true,"kind":"bug"},"notes":["no comment: nothing matches","no labels: the issue is closed"],"searched":true}');
INSERT INTO "decisions" VALUES(4,1,3,1772323204.0,'{"issue":{"repo":"acme/terraform-provider-demo","number":3},"title":"It dies","at":"2026-03-01T00:00:04Z","facts":{"providers":{"demo":"1.2.3"},"panics":[{"message":"runtime error: invalid memory address or nil pointer dereference","component":"demo","culprit":"widget.expandGateway","frames":[{"function":"widget.expandGateway","own":true,"file":"gateway.go","line":52},{"function":"widget.resourceGatewayCreate","own":true,"file":"gateway.go","line":118}],"signature":"eef25a44e914facf","package":"github.com/acme/terraform-provider-demo/internal/widget"}],"crashed":true,"kind":"bug"},"matches":[{"issue":{"repo":"acme/terraform-provider-demo","number":1},"title":"Crash on apply","score":0.9999853688722669,"verdict":"duplicate","reasons":[{"text":"same panic in","quote":"widget.expandGateway"}],"component":"demo","resolution":{"state":"closed","workaround":{"text":"Set `refresh_gateway = false`.","author":"maintainer","url":"http://127.0.0.1:35271/acme/terraform-provider-demo/issues/1#issuecomment-1004","commanded":true}},"probability":0.9999853688722669,"draws_on":[{"repo":"acme/terraform-provider-demo","number":1}]}],"actions":["post a comment","react with eyes","label kind/crash, possible-duplicate, v/1.x, needs-triage"],"notes":["the history is unread, so earlier issues may be missed; another look follows the sync"],"reply":{"text":"Thank you.\n\nThis looks like a known problem.\n\n**[#1](http://127.0.0.1:35271/acme/terraform-provider-demo/issues/1)** (closed): Crash on apply\n\n- Why: same panic in `widget.expandGateway`.\n- No release with a fix is recorded. Its thread may say more.\n\nWorkaround, from [a comment](http://127.0.0.1:35271/acme/terraform-provider-demo/issues/1#issuecomment-1004) by `maintainer`:\n\n> Set `refresh_gateway = false`.\n\n---\n\nRead from the report: `demo` provider 1.2.3; a panic in `widget.expandGateway`.\n\nThis reply is automatic, and can be wrong. A maintainer can withdraw the suggestion with `/not-duplicate`.","state":"written","comment_id":1011},"searched":true}');
INSERT INTO "decisions" VALUES(5,1,3,1772323206.0,'{"issue":{"repo":"acme/terraform-provider-demo","number":3},"title":"It dies","at":"2026-03-01T00:00:06Z","facts":{"providers":{"demo":"1.2.3"},"panics":[{"message":"runtime error: invalid memory address or nil pointer dereference","component":"demo","culprit":"widget.expandGateway","frames":[{"function":"widget.expandGateway","own":true,"file":"gateway.go","line":52},{"function":"widget.resourceGatewayCreate","own":true,"file":"gateway.go","line":118}],"signature":"eef25a44e914facf","package":"github.com/acme/terraform-provider-demo/internal/widget"}],"crashed":true,"kind":"bug"},"matches":[{"issue":{"repo":"acme/terraform-provider-demo","number":1},"title":"Crash on apply","score":0.9999853684731252,"verdict":"duplicate","reasons":[{"text":"same panic in","quote":"widget.expandGateway"}],"component":"demo","advice":"upgrade","resolution":{"state":"closed","fixed_in":["1.3.0"],"workaround":{"text":"Set `refresh_gateway = false`.","author":"maintainer","url":"http://127.0.0.1:35271/acme/terraform-provider-demo/issues/1#issuecomment-1004","commanded":true}},"probability":0.9999853684731252,"draws_on":[{"repo":"acme/terraform-provider-demo","number":1}]}],"actions":["update the comment"],"reply":{"text":"Thank you.\n\nThis looks like a known problem.\n\n**[#1](http://127.0.0.1:35271/acme/terraform-provider-demo/issues/1)** (closed): Crash on apply\n\n- Why: same panic in `widget.expandGateway`.\n- Fixed in version 1.3.0 of the `demo` provider. You are on 1.2.3, so **upgrade to 1.3.0 or later**.\n\nWorkaround, from [a comment](http://127.0.0.1:35271/acme/terraform-provider-demo/issues/1#issuecomment-1004) by `maintainer`:\n\n> Set `refresh_gateway = false`.\n\n---\n\nRead from the report: `demo` provider 1.2.3; a panic in `widget.expandGateway`.\n\nThis reply is automatic, and can be wrong. A maintainer can withdraw the suggestion with `/not-duplicate`.","state":"written","comment_id":1011},"searched":true}');
INSERT INTO "decisions" VALUES(6,1,3,1772323207.0,'{"issue":{"repo":"acme/terraform-provider-demo","number":3},"title":"It dies","at":"2026-03-01T00:00:07Z","facts":{"providers":{"demo":"1.2.3"},"panics":[{"message":"runtime error: invalid memory address or nil pointer dereference","component":"demo","culprit":"widget.expandGateway","frames":[{"function":"widget.expandGateway","own":true,"file":"gateway.go","line":52},{"function":"widget.resourceGatewayCreate","own":true,"file":"gateway.go","line":118}],"signature":"eef25a44e914facf","package":"github.com/acme/terraform-provider-demo/internal/widget"}],"crashed":true,"kind":"bug"},"matches":[{"issue":{"repo":"acme/terraform-provider-demo","number":1},"title":"Crash on apply","score":0.9999853688722669,"verdict":"duplicate","reasons":[{"text":"same panic in","quote":"widget.expandGateway"}],"component":"demo","advice":"upgrade","resolution":{"state":"closed","fixed_in":["1.3.0"],"workaround":{"text":"Set `refresh_gateway = false`.","author":"maintainer","url":"http://127.0.0.1:35271/acme/terraform-provider-demo/issues/1#issuecomment-1004","commanded":true}},"probability":0.9999853688722669,"draws_on":[{"repo":"acme/terraform-provider-demo","number":1}]}],"notes":["the comment is up to date"],"reply":{"text":"Thank you.\n\nThis looks like a known problem.\n\n**[#1](http://127.0.0.1:35271/acme/terraform-provider-demo/issues/1)** (closed): Crash on apply\n\n- Why: same panic in `widget.expandGateway`.\n- Fixed in version 1.3.0 of the `demo` provider. You are on 1.2.3, so **upgrade to 1.3.0 or later**.\n\nWorkaround, from [a comment](http://127.0.0.1:35271/acme/terraform-provider-demo/issues/1#issuecomment-1004) by `maintainer`:\n\n> Set `refresh_gateway = false`.\n\n---\n\nRead from the report: `demo` provider 1.2.3; a panic in `widget.expandGateway`.\n\nThis reply is automatic, and can be wrong. A maintainer can withdraw the suggestion with `/not-duplicate`.","state":"standing","comment_id":1011},"searched":true}');
CREATE TABLE "durable_object_state" (
    "application_name" TEXT NOT NULL,
    "object_name" TEXT NOT NULL,
    "object_id" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "value" TEXT NOT NULL,
    "serialization" TEXT,
    "updated_at" INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000),
    PRIMARY KEY ("application_name", "object_name", "object_id", "key")
);
CREATE TABLE earlier_reports (
	repository_id INTEGER NOT NULL, 
	number INTEGER NOT NULL, 
	since DOUBLE NOT NULL, 
	pinned BOOLEAN NOT NULL, 
	comments JSON NOT NULL, 
	logs JSON NOT NULL, 
	title TEXT NOT NULL, 
	body TEXT NOT NULL, 
	PRIMARY KEY (repository_id, number), 
	FOREIGN KEY(repository_id) REFERENCES repositories (id) ON DELETE CASCADE, 
	FOREIGN KEY(repository_id, number) REFERENCES issues (repository_id, number) ON DELETE CASCADE
);
CREATE TABLE "external_objects" (
    "object_key" TEXT NOT NULL,
    "store_id" TEXT NOT NULL,
    "workflow_uuid" TEXT NOT NULL,
    "created_at" INTEGER NOT NULL,
    PRIMARY KEY ("store_id", "object_key")
);
CREATE TABLE files (
	repository_id INTEGER NOT NULL, 
	path TEXT NOT NULL, 
	sha TEXT NOT NULL, 
	content BLOB, 
	PRIMARY KEY (repository_id, path), 
	FOREIGN KEY(repository_id) REFERENCES repositories (id) ON DELETE CASCADE
);
INSERT INTO "files" VALUES(1,'.github/known-issues/router-without-name.yaml','13d4e74d3e5e1097537fc83cf313a881c81f6119',X'7469746C653A204120726F7574657220776974686F75742061206E616D652063726173686573206F6E206372656174650A69737375653A2061636D652F7465727261666F726D2D70726F76696465722D64656D6F233930300A636F6D706F6E656E743A2064656D6F0A66697865645F696E3A205B312E31302C2022322E302E31225D0A696E74726F64756365645F696E3A20312E312E300A6D617463683A0A202070616E69633A206E696C20706F696E7465722064657265666572656E63650A20206672616D65733A205B7769646765742E657870616E64526F757465722C207769646765742E7265736F75726365526F757465724372656174655D0A20207265736F75726365733A2064656D6F5F726F757465720A776F726B61726F756E643A207C0A202053657420606E616D65602E0A736F75726365733A0A20202D2068747470733A2F2F6578616D706C652E636F6D2F6368616E67656C6F670A73616D706C653A207C0A202043726173680A202070616E69633A2072756E74696D65206572726F723A20696E76616C6964206D656D6F72792061646472657373206F72206E696C20706F696E7465722064657265666572656E63650A0A2020676F726F7574696E652037205B72756E6E696E675D3A0A20206769746875622E636F6D2F61636D652F7465727261666F726D2D70726F76696465722D64656D6F2F696E7465726E616C2F7769646765742E657870616E64526F7574657228307830290A20206769746875622E636F6D2F61636D652F7465727261666F726D2D70726F76696465722D64656D6F2F696E7465726E616C2F7769646765742E7265736F75726365526F757465724372656174652830786330303031290A');
INSERT INTO "files" VALUES(1,'.github/known-issues/zone-quota.yml','d3b7b9977cb489f6d353be01d74935281d32a249',X'7469746C653A205A6F6E65732061726520636F756E74656420747769636520616761696E7374207468652071756F74610A69737375653A2068747470733A2F2F6769746875622E636F6D2F61636D652F7465727261666F726D2D70726F76696465722D64656D6F2F6973737565732F3930310A636F6D706F6E656E743A2064656D6F0A6D617463683A0A20206572726F723A207A6F6E6520616C6C6F77616E6365206F66202E2E2E2077617320636F756E74656420747769636520666F72207468652074656E616E740A20206B6579776F7264733A205B71756F74612C2074656E616E745D0A');
INSERT INTO "files" VALUES(1,'.github/known-issues','67fc0370707a6241af63389748f53a70509fe7c1',NULL);
INSERT INTO "files" VALUES(1,'.github/tftriage.yml','37f06e01abf278c2f3d932f86083c2e9f7c27ac0',X'6472795F72756E3A2066616C73650A6F70745F6F75745F6C6162656C3A206E6F2D626F740A636F6D706F6E656E743A2064656D6F0A747261636B6572733A207B6E7574616E69783A206E7574616E69782F7465727261666F726D2D70726F76696465722D6E7574616E69787D0A616C736F5F7365617263683A205B5D0A6C696E6B65645F6C6F67733A20747275650A69737375655F6C6162656C65723A202E6769746875622F6C6162656C65722E796D6C0A69737375655F6C6162656C65725F696E636C7564655F7469746C653A20747275650A7772697465735F7065725F686F75723A203330300A636F6D6D616E64733A207B656E61626C65643A20747275652C2064697361626C65643A205B756E6C6162656C5D7D0A686973746F72793A207B73796E633A20747275652C206368616E67656C6F67733A205B4348414E47454C4F472E6D645D7D0A616E6E6F756E63655F72656C65617365733A207B656E61626C65643A20747275652C206D61785F6973737565733A2031307D0A7265706C793A207B6D61785F6D6174636865733A20322C2072656C617465643A2066616C73652C2061736B5F666F725F6D697373696E673A20747275652C206368616E67656C6F673A2066616C73657D0A6C6162656C733A0A202063726173683A206B696E642F63726173680A20206261645F72656C656173653A206261642D72656C656173650A20207472696167653A206E656564732D7472696167650A202072656D6F76655F6F6E5F7265706C793A205B77616974696E672D726573706F6E73655D0A202072756C65733A0A202020202D207B6C6162656C3A20762F312E782C2076657273696F6E733A207B64656D6F3A20312E787D2C2070616E69633A20747275657D0A202020202D207B6C6162656C3A20736572766963652F726F757465722C207265736F75726365733A205B64656D6F5F726F757465722A5D2C20636F6D706F6E656E743A2064656D6F7D0A6375746F6666733A207B6475706C69636174653A20302E38352C2072656C617465643A20302E367D0A6A756467653A2066616C73650A736F757263653A2066616C73650A6C6F636B3A207B656E61626C65643A20747275652C20646179733A2034357D0A6D657373616765733A0A20206772656574696E673A205468616E6B20796F752E0A20206D697373696E673A20506C6561736520616464207B6D697373696E677D2E0A');
INSERT INTO "files" VALUES(1,'.github/labeler.yml','2dd9e6e5016be56f0063cee0d823de22c50e111d',X'67617465776179733A202F676174657761792F69');
CREATE TABLE issues (
	repository_id INTEGER NOT NULL, 
	number INTEGER NOT NULL, 
	github_id BIGINT, 
	pull_request BOOLEAN NOT NULL, 
	merged BOOLEAN NOT NULL, 
	author TEXT, 
	state TEXT NOT NULL, 
	locked BOOLEAN NOT NULL, 
	labels JSON NOT NULL, 
	milestone TEXT, 
	milestone_closed BOOLEAN NOT NULL, 
	comment_count INTEGER NOT NULL, 
	created_at DOUBLE NOT NULL, 
	updated_at DOUBLE NOT NULL, 
	closed_at DOUBLE, 
	edition INTEGER DEFAULT '0' NOT NULL, 
	title TEXT NOT NULL, 
	body TEXT NOT NULL, text_since DOUBLE, 
	PRIMARY KEY (repository_id, number), 
	FOREIGN KEY(repository_id) REFERENCES repositories (id) ON DELETE CASCADE
);
INSERT INTO "issues" VALUES(1,1,1003,0,0,'reporter','closed',0,'[]',NULL,0,1,1772323200.0,1772323200.0,1772323200.0,1,'Crash on apply','### Terraform Version

1.9.5

### Panic Output

```
Stack trace from the terraform-provider-demo_v1.2.3_x5 plugin:

panic: runtime error: invalid memory address or nil pointer dereference

goroutine 7 [running]:
github.com/acme/terraform-provider-demo/internal/widget.expandGateway(0x0)
	github.com/acme/terraform-provider-demo/internal/widget/gateway.go:52 +0x1d
github.com/acme/terraform-provider-demo/internal/widget.resourceGatewayCreate(0xc0001)
	github.com/acme/terraform-provider-demo/internal/widget/gateway.go:118 +0x2f
```
',1772323200.0);
INSERT INTO "issues" VALUES(1,3,1009,0,0,'reporter','open',0,'["kind/crash", "needs-triage", "possible-duplicate", "v/1.x"]',NULL,0,1,1772323200.0,1772323206.0,NULL,3,'It dies','http://127.0.0.1:35271/gist/reporter/3a6851827d367dac391887272b66738a',1772323200.0);
INSERT INTO "issues" VALUES(1,2,1005,1,1,'maintainer','closed',0,'[]',NULL,0,0,1772323200.0,1772323200.0,1772323200.0,0,'Stop a crash','Fixes #1',1772323200.0);
CREATE TABLE judge_requests (
	id INTEGER NOT NULL, 
	digest TEXT NOT NULL, 
	at DOUBLE NOT NULL, 
	capped BOOLEAN NOT NULL, 
	repository_id INTEGER, 
	number INTEGER, 
	result TEXT NOT NULL, 
	answer JSON, 
	prompt_tokens INTEGER DEFAULT '0' NOT NULL, 
	completion_tokens INTEGER DEFAULT '0' NOT NULL, 
	PRIMARY KEY (id)
);
CREATE TABLE linked_logs (
	repository_id INTEGER NOT NULL, 
	number INTEGER NOT NULL, 
	links_digest TEXT NOT NULL, 
	final BOOLEAN NOT NULL, 
	problems JSON NOT NULL, 
	secrets JSON NOT NULL, 
	texts BLOB NOT NULL, 
	PRIMARY KEY (repository_id, number), 
	FOREIGN KEY(repository_id, number) REFERENCES issues (repository_id, number) ON DELETE CASCADE, 
	FOREIGN KEY(repository_id) REFERENCES repositories (id) ON DELETE CASCADE
);
INSERT INTO "linked_logs" VALUES(1,3,'33088fd2cd4b8e9e8a90f27bcb75989a3f28bebf96db4a901258d367f90cc61e',1,'[]','[]',X'789CAD91CB4EC3400C457FC5EA0A849A17AA40D9B2E0035836553BCC38538B8C1DB99334FD7BDCC2964DC5C29237F7DC237BBB3A1C0E1D7F64E7BF20ABF308BD4A827C44C8A8EA7AD1B41E55660AA8EB8049F6735D34C5F37ED9C0384C91B8EDB8E3D131F91674E24C09C1A2A22D10CF6EA000C9727A011782E2E904A2C034C028C4560246C6DE863D5E515154A64C8CF0025B033271DC5949A47C9C3E0B2FA9743E61F9875F7983B21BCA338588B9C0C5E4C2BBCB787697876AA91EAD25DF492BE30FA788D26E1A78AA963ADCAF66D790493DFECABD29DA628ABEAAAAFABF34EBFAF5EAD9F41DDF9EBDDA7D03504BBAE3');
CREATE TABLE memos (
	repository_id INTEGER NOT NULL, 
	kind TEXT NOT NULL, 
	"key" TEXT NOT NULL, 
	value JSON NOT NULL, 
	at DOUBLE NOT NULL, 
	PRIMARY KEY (repository_id, kind, "key"), 
	FOREIGN KEY(repository_id) REFERENCES repositories (id) ON DELETE CASCADE
);
INSERT INTO "memos" VALUES(1,'reconciled','','{"from": "2026-03-01T00:00:01Z", "until": "2026-03-01T00:00:05Z"}',1772323205.0);
INSERT INTO "memos" VALUES(1,'may-triage','1/maintainer','true',1772323201.0);
INSERT INTO "memos" VALUES(1,'command','1004','true',1772323201.0);
INSERT INTO "memos" VALUES(1,'visit','1','"2026-03-01T00:00:00Z"',1772323203.0);
INSERT INTO "memos" VALUES(1,'log-origins','3','[{"link": "3a6851827d367dac391887272b66738a", "since": "2026-03-01T00:00:00Z"}]',1772323204.0);
INSERT INTO "memos" VALUES(1,'report-weighed','1','"6021401e9a1df9a551a39e08470973906581bfb9f28a42e5009618bee40bdcf4"',1772323204.0);
INSERT INTO "memos" VALUES(1,'issue-writes','3','["2026-03-01T00:00:04Z", "2026-03-01T00:00:04Z", "2026-03-01T00:00:04Z", "2026-03-01T00:00:06Z"]',1772323206.0);
INSERT INTO "memos" VALUES(1,'reply-posted','3','{"at": "2026-03-01T00:00:04Z", "listed": [{"repo": "acme/terraform-provider-demo", "number": 1}], "thumbs": [0, 0], "read_at": "2026-03-01T00:00:07Z", "final": false}',1772323207.0);
INSERT INTO "memos" VALUES(1,'replied','3','true',1772323204.0);
INSERT INTO "memos" VALUES(1,'reply-cites','3','{"acme/terraform-provider-demo#1": "6bf91c6c75ab"}',1772323206.0);
INSERT INTO "memos" VALUES(1,'visit','3','"2026-03-01T00:00:06Z"',1772323207.0);
INSERT INTO "memos" VALUES(1,'level','',739676,1772323205.0);
INSERT INTO "memos" VALUES(1,'changelog-entries','CHANGELOG.md','[["1.3.0", true, "2026-03-02", [["Stop a crash (#2)", "BUG FIXES:", ""]]]]',1772323205.0);
INSERT INTO "memos" VALUES(1,'changelogs','CHANGELOG.md','{"edition": ["afbc2fe292eef87dc73c337f4435f3a5c212f786", "acme/terraform-provider-demo", 4], "releases": [["1.3.0", true, [2], []]]}',1772323205.0);
INSERT INTO "memos" VALUES(1,'release-notes','','{}',1772323205.0);
INSERT INTO "memos" VALUES(1,'published','','{}',1772323205.0);
INSERT INTO "memos" VALUES(1,'changelog-entries','/releases','[]',1772323205.0);
INSERT INTO "memos" VALUES(1,'changelogs','/releases','{"edition": ["4f53cda18c2baa0c0354bb5f9a3ecbe5ed12ab4d8e11ba873c2f11161202b945", "acme/terraform-provider-demo", 4], "releases": []}',1772323205.0);
INSERT INTO "memos" VALUES(1,'release-look','','{"pushed_at": "2026-03-01T00:00:01Z", "again_at": "2026-03-01T02:00:05Z", "branches": {}}',1772323205.0);
INSERT INTO "memos" VALUES(1,'checkpoint','issues','{"since": "2026-02-28T23:50:05Z", "cursor": null, "size": 100, "pages": 0, "failed": false}',1772323205.0);
INSERT INTO "memos" VALUES(1,'checkpoint','comments','{"since": "2026-02-28T23:50:05Z", "cursor": null, "size": 100, "pages": 0, "failed": false}',1772323205.0);
INSERT INTO "memos" VALUES(1,'history-read','','[]',1772323205.0);
INSERT INTO "memos" VALUES(1,'listed','','true',1772323205.0);
INSERT INTO "memos" VALUES(1,'announcing-since','','"2026-03-01T00:00:05Z"',1772323205.0);
CREATE TABLE notifications (
    message_uuid TEXT NOT NULL DEFAULT (hex(randomblob(16))) PRIMARY KEY,
    destination_uuid TEXT NOT NULL,
    topic TEXT,
    message TEXT NOT NULL,
    created_at_epoch_ms INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000), "serialization" TEXT DEFAULT NULL, "consumed" BOOLEAN NOT NULL DEFAULT FALSE, consumed_by_function_id INTEGER,
    FOREIGN KEY (destination_uuid) REFERENCES workflow_status(workflow_uuid) 
        ON UPDATE CASCADE ON DELETE CASCADE
);
CREATE TABLE "operation_outputs" (
    workflow_uuid TEXT NOT NULL,
    function_id INTEGER NOT NULL,
    function_name TEXT NOT NULL DEFAULT '',
    output TEXT,
    error TEXT,
    child_workflow_id TEXT,
    started_at_epoch_ms INTEGER,
    completed_at_epoch_ms INTEGER,
    serialization TEXT,
    application_name TEXT DEFAULT NULL,
    retention_timestamp INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000),
    PRIMARY KEY (workflow_uuid, function_id)
);
CREATE TABLE pauses (
	account BIGINT NOT NULL, 
	until DOUBLE NOT NULL, 
	PRIMARY KEY (account)
);
CREATE TABLE queues (
    queue_id TEXT PRIMARY KEY DEFAULT (hex(randomblob(16))),
    name TEXT NOT NULL UNIQUE,
    concurrency INTEGER,
    worker_concurrency INTEGER,
    rate_limit_max INTEGER,
    rate_limit_period_sec REAL,
    priority_enabled BOOLEAN NOT NULL DEFAULT FALSE,
    partition_queue BOOLEAN NOT NULL DEFAULT FALSE,
    polling_interval_sec REAL NOT NULL DEFAULT 1.0,
    created_at INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000),
    updated_at INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000)
, "application_name" TEXT DEFAULT NULL, "partition_concurrency" INTEGER DEFAULT NULL, "partition_worker_concurrency" INTEGER DEFAULT NULL, "partition_rate_limit_max" INTEGER DEFAULT NULL, "partition_rate_limit_period_sec" REAL DEFAULT NULL);
CREATE TABLE readings (
	repository_id INTEGER NOT NULL, 
	number INTEGER NOT NULL, 
	edition INTEGER NOT NULL, 
	revision BIGINT NOT NULL, 
	extractor_version INTEGER NOT NULL, 
	encoding_version INTEGER NOT NULL, 
	facts TEXT NOT NULL, 
	thread_panics TEXT NOT NULL, 
	terms BLOB NOT NULL, 
	vector BLOB, 
	PRIMARY KEY (repository_id, number), 
	FOREIGN KEY(repository_id, number) REFERENCES issues (repository_id, number) ON DELETE CASCADE, 
	FOREIGN KEY(repository_id) REFERENCES repositories (id) ON DELETE CASCADE
);
INSERT INTO "readings" VALUES(1,1,1,5,5,5,'{"tool":"terraform","core_version":"1.9.5","providers":{"demo":"1.2.3"},"panics":[{"message":"runtime error: invalid memory address or nil pointer dereference","component":"demo","culprit":"widget.expandGateway","frames":[{"function":"widget.expandGateway","own":true,"file":"gateway.go","line":52},{"function":"widget.resourceGatewayCreate","own":true,"file":"gateway.go","line":118}],"signature":"eef25a44e914facf","package":"github.com/acme/terraform-provider-demo/internal/widget"}],"crashed":true,"kind":"bug"}','[]',X'816F4E0D03027FDDFE14010028C3741C0080A86804320302A5C2334D030271BCDD5D0302E86A8B610100D01EF98501009281A79E02027B9C98A006033D3A47A7008070519FAC0080A776D2B301000E137BB701009F7414BC010061EF27C90302E45526CA0080DFF0E8D706039FA59DDF03025124DAF70302F27C1DF80100807A99FB0302',NULL);
INSERT INTO "readings" VALUES(1,3,3,24,5,5,'{"providers":{"demo":"1.2.3"},"panics":[{"message":"runtime error: invalid memory address or nil pointer dereference","component":"demo","culprit":"widget.expandGateway","frames":[{"function":"widget.expandGateway","own":true,"file":"gateway.go","line":52},{"function":"widget.resourceGatewayCreate","own":true,"file":"gateway.go","line":118}],"signature":"eef25a44e914facf","package":"github.com/acme/terraform-provider-demo/internal/widget"}],"crashed":true,"kind":"bug"}','[]',X'816F4E0D01007FDDFE14010028C3741C0080A86804320100D7FF78390603A5C2334D010071BCDD5D0100E86A8B610100D01EF98501003D3A47A7008070519FAC0080A776D2B301000E137BB701009F7414BC010061EF27C90100E45526CA00809FA59DDF01005124DAF70100F27C1DF80100807A99FB0100',NULL);
CREATE TABLE repositories (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	github_id BIGINT, 
	name TEXT NOT NULL, 
	lowercase_name TEXT NOT NULL, 
	private BOOLEAN NOT NULL, 
	archived BOOLEAN NOT NULL, 
	default_branch TEXT NOT NULL, 
	served BOOLEAN DEFAULT 0 NOT NULL, 
	installation_id BIGINT, 
	lost_at DOUBLE, 
	revision BIGINT DEFAULT '0' NOT NULL, 
	removals BIGINT DEFAULT '0' NOT NULL, 
	UNIQUE (github_id), 
	UNIQUE (lowercase_name)
);
INSERT INTO "repositories" VALUES(1,1001,'acme/terraform-provider-demo','acme/terraform-provider-demo',0,0,'main',1,1002,NULL,25,0);
CREATE TABLE streams (
    workflow_uuid TEXT NOT NULL,
    key TEXT NOT NULL,
    value TEXT NOT NULL,
    "offset" INTEGER NOT NULL, function_id INTEGER NOT NULL DEFAULT 0, "serialization" TEXT DEFAULT NULL,
    PRIMARY KEY (workflow_uuid, key, "offset"),
    FOREIGN KEY (workflow_uuid) REFERENCES workflow_status(workflow_uuid) 
        ON UPDATE CASCADE ON DELETE CASCADE
);
CREATE TABLE tftriage_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT tftriage_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "tftriage_version" VALUES('0002');
CREATE TABLE traits (
	repository_id INTEGER NOT NULL, 
	number INTEGER NOT NULL, 
	created_at DOUBLE NOT NULL, 
	title TEXT NOT NULL, 
	component TEXT, 
	version TEXT, 
	is_panic BOOLEAN, 
	message TEXT, 
	culprit TEXT, 
	resource TEXT, 
	attribute TEXT, 
	claims JSON, is_telling BOOLEAN, answer INTEGER DEFAULT '0' NOT NULL, digest TEXT DEFAULT '' NOT NULL, original INTEGER, alike JSON, seen_digest TEXT, entry TEXT, issue_rules TEXT, entry_rules TEXT, 
	PRIMARY KEY (repository_id, number), 
	FOREIGN KEY(repository_id, number) REFERENCES issues (repository_id, number) ON DELETE CASCADE, 
	FOREIGN KEY(repository_id) REFERENCES repositories (id) ON DELETE CASCADE
);
INSERT INTO "traits" VALUES(1,1,1772323200.0,'Crash on apply','demo','1.2.3',1,'runtime error: invalid memory address or nil pointer dereference','widget.expandGateway',NULL,NULL,NULL,1,2,'25037492d5e4d10a',NULL,NULL,'25037492d5e4d10a',NULL,'7c5b8d94e43a','5222daeaa7fc');
INSERT INTO "traits" VALUES(1,3,1772323200.0,'It dies','demo','1.2.3',1,'runtime error: invalid memory address or nil pointer dereference','widget.expandGateway',NULL,NULL,NULL,1,0,'5edb33e80385596e',1,NULL,'5edb33e80385596e',NULL,'7c5b8d94e43a','5222daeaa7fc');
CREATE TABLE workers (
	id TEXT NOT NULL, 
	seen_at DOUBLE NOT NULL, 
	PRIMARY KEY (id)
);
CREATE TABLE workflow_events (
    workflow_uuid TEXT NOT NULL,
    key TEXT NOT NULL,
    value TEXT NOT NULL, "serialization" TEXT DEFAULT NULL,
    PRIMARY KEY (workflow_uuid, key),
    FOREIGN KEY (workflow_uuid) REFERENCES workflow_status(workflow_uuid) 
        ON UPDATE CASCADE ON DELETE CASCADE
);
CREATE TABLE workflow_events_history (
    workflow_uuid TEXT NOT NULL,
    function_id INTEGER NOT NULL,
    key TEXT NOT NULL,
    value TEXT NOT NULL, "serialization" TEXT DEFAULT NULL,
    PRIMARY KEY (workflow_uuid, function_id, key),
    FOREIGN KEY (workflow_uuid) REFERENCES workflow_status(workflow_uuid)
        ON UPDATE CASCADE ON DELETE CASCADE
);
CREATE TABLE workflow_input (
    workflow_uuid TEXT NOT NULL PRIMARY KEY,
    inputs TEXT,
    retention_timestamp INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000)
);
INSERT INTO "workflow_input" VALUES('triage:1001:3:/a-delivery/0','gASV2QAAAAAAAAB9lCiMBGFyZ3OUfZQojANqb2KUfZQojARraW5klIwGdHJpYWdllIwEcmVwb5SMHGFjbWUvdGVycmFmb3JtLXByb3ZpZGVyLWRlbW+UjAdyZXBvX2lklE3pA4wPaW5zdGFsbGF0aW9uX2lklE3qA4wGbnVtYmVylEsDjAd2ZXJzaW9ulE6MBnNlbmRlcpROjAdzZXR0bGVzlIl1jAhkZWxpdmVyeZSMCmEtZGVsaXZlcnmUjAhmYWlsdXJlc5RLAIwFd2FpdHOUSwB1hZSMBmt3YXJnc5R9lHUu',1798282254000);
CREATE TABLE workflow_output (
    workflow_uuid TEXT NOT NULL PRIMARY KEY,
    output TEXT,
    error TEXT,
    retention_timestamp INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000)
);
CREATE TABLE workflow_schedules (
    schedule_id TEXT PRIMARY KEY,
    schedule_name TEXT NOT NULL UNIQUE,
    workflow_name TEXT NOT NULL,
    workflow_class_name TEXT,
    schedule TEXT NOT NULL,
    status TEXT NOT NULL DEFAULT 'ACTIVE',
    context TEXT NOT NULL
, "last_fired_at" TEXT DEFAULT NULL, "automatic_backfill" BOOLEAN NOT NULL DEFAULT FALSE, "cron_timezone" TEXT DEFAULT NULL, "queue_name" TEXT DEFAULT NULL, "application_name" TEXT DEFAULT NULL, "object_name" TEXT DEFAULT NULL, "object_id" TEXT DEFAULT NULL, "queue_partition_key" TEXT DEFAULT NULL);
CREATE TABLE workflow_status (
    workflow_uuid TEXT PRIMARY KEY,
    status TEXT,
    name TEXT,
    authenticated_user TEXT,
    assumed_role TEXT,
    authenticated_roles TEXT,
    request TEXT,
    output TEXT,
    error TEXT,
    executor_id TEXT,
    created_at INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000),
    updated_at INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000),
    application_version TEXT,
    application_id TEXT,
    class_name TEXT DEFAULT NULL,
    config_name TEXT DEFAULT NULL,
    recovery_attempts INTEGER DEFAULT 0,
    queue_name TEXT,
    workflow_timeout_ms INTEGER,
    workflow_deadline_epoch_ms INTEGER,
    inputs TEXT,
    started_at_epoch_ms INTEGER,
    deduplication_id TEXT,
    priority INTEGER NOT NULL DEFAULT 0
, queue_partition_key TEXT, forked_from TEXT, "owner_xid" TEXT DEFAULT NULL, "parent_workflow_id" TEXT DEFAULT NULL, "serialization" TEXT DEFAULT NULL, "delay_until_epoch_ms" BIGINT DEFAULT NULL, "was_forked_from" BOOLEAN NOT NULL DEFAULT FALSE, "rate_limited" BOOLEAN NOT NULL DEFAULT FALSE, "completed_at" BIGINT, "attributes" TEXT, "schedule_name" TEXT, "debounce_deadline_epoch_ms" BIGINT DEFAULT NULL, "is_debounced" BOOLEAN NOT NULL DEFAULT FALSE, "application_name" TEXT DEFAULT NULL, "creator_xid" TEXT DEFAULT NULL, "suspend_key" TEXT DEFAULT NULL, "archive_pending" BOOLEAN DEFAULT NULL, "result_waiter_ids" TEXT DEFAULT NULL, "object_name" TEXT DEFAULT NULL, "object_id" TEXT DEFAULT NULL);
INSERT INTO "workflow_status" VALUES('triage:1001:3:/a-delivery/0','ENQUEUED','job',NULL,NULL,NULL,NULL,NULL,NULL,NULL,1798282254000,1798282254000,'1',NULL,NULL,NULL,0,'live',NULL,NULL,NULL,NULL,NULL,3,'1001',NULL,NULL,NULL,'py_pickle',NULL,0,0,NULL,'null',NULL,NULL,0,'tftriage','2711d0e7-f679-47cf-80f0-585a4eee4484',NULL,NULL,NULL,NULL,NULL);
CREATE TABLE writes (
	account BIGINT NOT NULL, 
	repository_id INTEGER NOT NULL, 
	at DOUBLE NOT NULL
);
INSERT INTO "writes" VALUES(1002,1,1772323201.0);
INSERT INTO "writes" VALUES(1002,1,1772323204.0);
INSERT INTO "writes" VALUES(1002,1,1772323204.0);
INSERT INTO "writes" VALUES(1002,1,1772323204.0);
INSERT INTO "writes" VALUES(1002,1,1772323206.0);
CREATE INDEX writes_by_time ON writes (account, at);
CREATE INDEX issues_by_creation ON issues (repository_id, created_at);
CREATE INDEX issues_by_state ON issues (repository_id, state, number);
CREATE INDEX closings_by_issue ON closings (repository_id, closes, number);
CREATE INDEX decisions_by_issue ON decisions (repository_id, number);
CREATE INDEX readings_by_revision ON readings (repository_id, revision);
CREATE INDEX judge_requests_by_digest ON judge_requests (digest);
CREATE INDEX workflow_status_created_at_index ON workflow_status (created_at);
CREATE INDEX idx_workflow_topic ON notifications (destination_uuid, topic);
CREATE INDEX "idx_workflow_status_delayed" ON "workflow_status" ("delay_until_epoch_ms") WHERE status = 'DELAYED';
CREATE INDEX "idx_workflow_status_forked_from" ON "workflow_status" ("forked_from") WHERE "forked_from" IS NOT NULL;
CREATE INDEX "idx_workflow_status_parent_workflow_id" ON "workflow_status" ("parent_workflow_id") WHERE "parent_workflow_id" IS NOT NULL;
CREATE UNIQUE INDEX "uq_workflow_status_dedup_id" ON "workflow_status" ("queue_name", "deduplication_id") WHERE "deduplication_id" IS NOT NULL;
CREATE INDEX "idx_workflow_status_pending" ON "workflow_status" ("created_at") WHERE "status" = 'PENDING';
CREATE INDEX "idx_workflow_status_failed" ON "workflow_status" ("status", "created_at") WHERE "status" IN ('ERROR', 'CANCELLED', 'MAX_RECOVERY_ATTEMPTS_EXCEEDED');
CREATE INDEX "idx_workflow_status_rate_limited" ON "workflow_status" ("queue_name", "started_at_epoch_ms") WHERE "rate_limited" = TRUE;
CREATE INDEX "idx_workflow_status_completed_at" ON "workflow_status" ("completed_at") WHERE "completed_at" IS NOT NULL;
CREATE INDEX "idx_workflow_status_started_at" ON "workflow_status" ("started_at_epoch_ms") WHERE "started_at_epoch_ms" IS NOT NULL;
CREATE INDEX "idx_workflow_status_schedule_name" ON "workflow_status" ("schedule_name") WHERE "schedule_name" IS NOT NULL;
CREATE UNIQUE INDEX "uq_application_versions_owner_version"
    ON application_versions ("application_name", "version_name")
    WHERE "application_name" IS NOT NULL;
CREATE UNIQUE INDEX "uq_application_versions_unclaimed_version"
    ON application_versions ("version_name")
    WHERE "application_name" IS NULL;
CREATE INDEX idx_workflow_input_retention
    ON workflow_input (retention_timestamp);
CREATE INDEX idx_workflow_output_retention
    ON workflow_output (retention_timestamp);
CREATE INDEX idx_operation_outputs_retention
    ON operation_outputs (retention_timestamp);
CREATE INDEX "idx_workflow_status_in_flight_v2" ON "workflow_status" ("queue_name", "status", "priority", "created_at", "application_name") WHERE "status" IN ('ENQUEUED', 'PENDING');
CREATE INDEX "idx_workflow_status_partition_dequeue_v3" ON "workflow_status" ("queue_name", "status", "queue_partition_key", "priority", "created_at", "workflow_uuid", "application_name") WHERE "status" IN ('ENQUEUED', 'PENDING') AND "queue_partition_key" IS NOT NULL;
CREATE INDEX "idx_operation_outputs_completed_at_function_name_v2" ON "operation_outputs" ("completed_at_epoch_ms", "function_name", "application_name");
CREATE INDEX "idx_application_versions_timestamp" ON "application_versions" ("version_timestamp" DESC);
CREATE INDEX "idx_application_versions_owner_timestamp" ON "application_versions" ("application_name", "version_timestamp" DESC);
CREATE INDEX "idx_workflow_status_suspended" ON "workflow_status" ("delay_until_epoch_ms") WHERE "status" = 'SUSPENDED';
CREATE INDEX "idx_workflow_status_deadline_v2" ON "workflow_status" ("workflow_deadline_epoch_ms") WHERE "status" IN ('ENQUEUED', 'PENDING', 'DELAYED', 'SUSPENDED') AND "workflow_deadline_epoch_ms" IS NOT NULL;
CREATE INDEX "idx_external_objects_store_created_at" ON "external_objects" ("store_id", "created_at");
CREATE INDEX "idx_workflow_status_archive_pending" ON "workflow_status" ("application_name", "completed_at", "workflow_uuid") WHERE "archive_pending" IS TRUE;
CREATE INDEX "idx_workflow_status_object" ON "workflow_status" ("object_name", "created_at", "application_name") WHERE "object_name" IS NOT NULL;
CREATE INDEX "idx_workflow_status_object_id" ON "workflow_status" ("object_id", "created_at", "application_name") WHERE "object_id" IS NOT NULL;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('repositories',1);
COMMIT;
