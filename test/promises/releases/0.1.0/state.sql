PRAGMA foreign_keys = OFF;
CREATE TABLE migrations (version integer primary key);
CREATE TABLE repositories (
    id text primary key,
    name text not null,
    url text
  );
CREATE TABLE repository_aliases (
    kind text not null,
    value text not null,
    repository_id text not null references repositories (id),
    primary key (kind, value, repository_id)
  );
CREATE INDEX aliases_by_repository on repository_aliases (repository_id);
CREATE TABLE repository_locations (
    machine_id text not null,
    git_directory text not null,
    path text not null,
    repository_id text not null references repositories (id),
    registered integer not null,
    hook_path text,
    primary key (machine_id, git_directory)
  );
CREATE TABLE evidence (
    owner text not null,
    id text not null,
    kind text not null,
    repository_id text references repositories (id),
    occurred_at text not null,
    work_date text,
    body text not null,
    primary key (owner, id)
  );
CREATE INDEX evidence_by_time on evidence (owner, kind, repository_id, occurred_at);
CREATE INDEX evidence_by_date on evidence (owner, kind, work_date);
CREATE TABLE drafts (
    id text primary key,
    owner text not null,
    work_date text not null,
    timezone text not null,
    created_at text not null,
    unique (owner, work_date, timezone)
  );
CREATE TABLE draft_versions (
    draft_id text not null references drafts (id),
    version integer not null,
    status text not null,
    content text not null,
    source text not null,
    approval text,
    updated_at text not null,
    primary key (draft_id, version)
  );
CREATE TABLE consents (
    id text primary key,
    owner text not null,
    subject text not null,
    method text not null,
    granted_at text not null
  );
CREATE INDEX consents_by_subject on consents (owner, subject);
CREATE TABLE challenges (
    id text primary key,
    owner text not null,
    subject text not null,
    code text not null,
    expires_at text not null
  );
CREATE TABLE plans (
    owner text not null,
    fingerprint text not null,
    draft_id text not null references drafts (id),
    body text not null,
    created_at text not null,
    primary key (owner, fingerprint)
  );
CREATE TABLE deliveries (
    owner text not null,
    destination text not null,
    work_date text not null,
    timezone text not null,
    item_key text not null,
    draft_id text not null references drafts (id),
    target text not null,
    state text not null,
    body text not null,
    sequence integer not null,
    updated_at text not null,
    primary key (owner, destination, work_date, timezone, item_key)
  );
CREATE INDEX deliveries_by_draft on deliveries (draft_id);
CREATE TABLE annotations (
    id text primary key,
    owner text not null,
    repository_id text not null references repositories (id),
    sha text not null,
    why text not null,
    author text not null,
    created_at text not null
  );
CREATE INDEX annotations_by_commit on annotations (sha);
CREATE INDEX annotations_by_time on annotations (created_at);
CREATE TABLE work_items (
    id text primary key,
    kind text not null,
    owner text not null,
    repository_id text not null references repositories (id),
    workflow_id text not null references work_items (id),
    task_id text references work_items (id),
    status text not null,
    urgency integer not null,
    place text not null,
    estimate_ratio real,
    erasable_since text,
    body text not null
  );
CREATE INDEX work_by_repository on work_items (repository_id, kind, status, urgency, place);
CREATE INDEX work_by_workflow on work_items (workflow_id, kind, status, urgency, place);
CREATE INDEX work_by_task on work_items (task_id) where task_id is not null;
CREATE INDEX work_by_age on work_items (owner, erasable_since) where erasable_since is not null;
CREATE TABLE work_links (
    item_id text not null references work_items (id) on delete cascade,
    kind text not null,
    value text not null,
    primary key (item_id, kind, value)
  );
CREATE INDEX links_by_value on work_links (kind, value);
CREATE TABLE work_counts (
    workflow_id text not null references work_items (id),
    kind text not null,
    status text not null,
    repository_id text not null references repositories (id),
    amount integer not null,
    primary key (workflow_id, kind, status)
  );
CREATE INDEX counts_by_repository on work_counts (repository_id);
CREATE TABLE work_events (
    repository_id text not null references repositories (id),
    sequence text not null,
    owner text not null,
    item_id text not null,
    type text not null,
    occurred_at text not null,
    primary key (repository_id, sequence)
  );
CREATE INDEX events_by_time on work_events (owner, occurred_at);
CREATE TABLE preferences (
    owner text not null,
    name text not null,
    value text not null,
    primary key (owner, name)
  );
CREATE TABLE reminders (
    owner text not null,
    session_id text not null,
    item_id text not null,
    given_at text not null,
    primary key (owner, session_id, item_id)
  );
CREATE TABLE work_search_keys (
    key integer primary key,
    item_id text not null unique references work_items (id) on delete cascade
  );
CREATE VIRTUAL TABLE work_search using fts5 (
    title, gist, detail, content = '', contentless_delete = 1, tokenize = 'porter ascii'
  );
DELETE FROM work_search_data;
DELETE FROM work_search_idx;
DELETE FROM work_search_docsize;
DELETE FROM work_search_config;
CREATE TABLE repository_readers (
  owner text not null,
  machine_id text not null,
  repository_id text not null references repositories (id),
  primary key (owner, machine_id, repository_id)
);
INSERT INTO migrations VALUES (1);
INSERT INTO migrations VALUES (2);
INSERT INTO migrations VALUES (3);
INSERT INTO migrations VALUES (4);
INSERT INTO repositories VALUES ('2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2', 'api', 'https://git.example.test/api-remote');
INSERT INTO repository_aliases VALUES ('remote', 'git.example.test/api-remote', '2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2');
INSERT INTO repository_aliases VALUES ('root', 'd5d03f898e6d694980227cb73f9ffe2c740f6847', '2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2');
INSERT INTO repository_locations VALUES ('d4767eab-6546-44bc-bd21-3d0de13c7c2f', '/home/me/api/.git', '/home/me/api', '2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2', 1, '/home/me/api/.git/hooks/pre-push');
INSERT INTO evidence VALUES ('me@example.test', '167d357cbed52590f0ac6ec09d9d915d9b0c6a7f4f6ed8e31deb71f95bfdfbaf', 'note', '2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2', '2026-12-26T10:08:48.369Z', '2026-06-10', '{"text":"Reviewed \"billing\" \\ <b>twice</b>"}');
INSERT INTO evidence VALUES ('me@example.test', 'b629796715cff87bf21a6646ad6bb6fc781f5756cdc6159bdb882da059d25234', 'commit', '2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2', '2026-06-10T02:00:00.000Z', NULL, '{"sha":"6853171b4d0785dae6c4dff2d5b9678e5d0e176c","subject":"PAY-12 Queue failed deliveries","authorName":"me@example.test","authorEmail":"me@example.test","mine":true,"change":"822e29b89146134e","merge":false,"pushed":true,"branch":null,"order":0,"repeat":0}');
INSERT INTO evidence VALUES ('me@example.test', '895f7bb882d86a208eddbebcbc5db7de87bea26f7bf179beac1d012a456bb377', 'commit', '2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2', '2026-06-10T17:30:00.000Z', NULL, '{"sha":"b559f1536eb1aac8099051386cd70f318b82be9c","subject":"결제 재시도 🚀","authorName":"old-address@example.test","authorEmail":"old-address@example.test","mine":true,"change":"29d05d054e2e6787","merge":false,"pushed":true,"branch":null,"order":0,"repeat":0}');
INSERT INTO evidence VALUES ('me@example.test', 'b86a6b0293a8cd7f2f8df3c2c6edbfbc4bcc6c0710da6c34b80515a97c695893', 'note', NULL, '2026-12-26T10:08:54.462Z', '2026-06-11', '{"text":"Planned the launch"}');
INSERT INTO evidence VALUES ('me@example.test', '206c8f025a4abf38f505328b7d607e8e7271949d830b7e04ca5482fc3970337f', 'note', NULL, '2026-12-26T10:08:56.538Z', '2026-06-12', '{"text":"Planned the launch"}');
INSERT INTO evidence VALUES ('me@example.test', '3e2a8294a3a0050bda660a896af0a546104730c4a73920a5d9d819b7382bd93e', 'push', '2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2', '2026-12-26T10:08:59.000Z', NULL, '{"remoteName":"origin","remoteUrl":"git@git.example.test:api-remote.git","localRef":"HEAD","localSha":"b559f1536eb1aac8099051386cd70f318b82be9c","remoteRef":"refs/heads/main","remoteSha":"0000000000000000000000000000000000000000","accepted":true,"remote":"git.example.test/api-remote","commits":[{"sha":"b559f1536eb1aac8099051386cd70f318b82be9c","subject":"결제 재시도 🚀","authorName":"old-address@example.test","authoredAt":"2026-06-10T17:30:00.000Z","mine":true,"rewritten":false},{"sha":"6853171b4d0785dae6c4dff2d5b9678e5d0e176c","subject":"PAY-12 Queue failed deliveries","authorName":"me@example.test","authoredAt":"2026-06-10T02:00:00.000Z","mine":true,"rewritten":false},{"sha":"d5d03f898e6d694980227cb73f9ffe2c740f6847","subject":"First","authorName":"Me","authoredAt":"2026-01-05T09:00:00.000Z","mine":true,"rewritten":false}],"commitsTruncated":false}');
INSERT INTO evidence VALUES ('me@example.test', '9106855d1a999e2fba2f9c92af85919244eb0625c6e2b15ee59f213fa3b17500', 'commit', '2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2', '2026-01-05T09:00:00.000Z', NULL, '{"sha":"d5d03f898e6d694980227cb73f9ffe2c740f6847","subject":"First","authorName":"Me","authorEmail":"me@example.test","mine":true,"change":"f50ac4a1c6740882","merge":false,"pushed":true,"branch":null,"order":0,"repeat":0}');
INSERT INTO drafts VALUES ('8e2997cf-b87f-4fe6-b7f3-f6db05e12db5', 'me@example.test', '2026-06-10', 'Asia/Seoul', '2026-12-26T10:08:49.718Z');
INSERT INTO drafts VALUES ('9be3a92c-6468-4f9a-8872-8169df978297', 'me@example.test', '2026-06-11', 'Asia/Seoul', '2026-12-26T10:08:55.975Z');
INSERT INTO drafts VALUES ('6c129696-836c-43f3-b994-ee9a10bcbbb3', 'me@example.test', '2026-06-12', 'Asia/Seoul', '2026-12-26T10:08:57.888Z');
INSERT INTO draft_versions VALUES ('8e2997cf-b87f-4fe6-b7f3-f6db05e12db5', 1, 'APPROVED', '{"summary":"2 commits in api, and 1 note: PAY-12 Queue failed deliveries; 결제 재시도 🚀; Reviewed \"billing\" \\ <b>twice</b>.","workItems":[{"repositoryId":"2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2","title":"PAY-12 Queue failed deliveries","details":"","sourceEventIds":["b629796715cff87bf21a6646ad6bb6fc781f5756cdc6159bdb882da059d25234"],"verificationStatus":"UNCONFIRMED"},{"repositoryId":"2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2","title":"결제 재시도 🚀","details":"","sourceEventIds":["895f7bb882d86a208eddbebcbc5db7de87bea26f7bf179beac1d012a456bb377"],"verificationStatus":"UNCONFIRMED"},{"repositoryId":"2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2","title":"Reviewed \"billing\" \\ <b>twice</b>","details":"","sourceEventIds":["167d357cbed52590f0ac6ec09d9d915d9b0c6a7f4f6ed8e31deb71f95bfdfbaf"],"verificationStatus":"UNCONFIRMED"}],"nextActions":[{"id":"38ce83076f78","text":"Write the runbook"}],"sourceEventIds":["167d357cbed52590f0ac6ec09d9d915d9b0c6a7f4f6ed8e31deb71f95bfdfbaf","895f7bb882d86a208eddbebcbc5db7de87bea26f7bf179beac1d012a456bb377","b629796715cff87bf21a6646ad6bb6fc781f5756cdc6159bdb882da059d25234"],"repositories":[{"id":"2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2","name":"api","url":"https://git.example.test/api-remote"}]}', '{"scope":{"repositoryIds":["2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2"],"includeRegistered":true,"allAuthors":false},"dayStartsAt":"04:00","fingerprint":"d08d3ce4cae4f656ef08ac41a4f0ad901517ba9c110f6566b79a1ba90d261e98","seenEventIds":["b629796715cff87bf21a6646ad6bb6fc781f5756cdc6159bdb882da059d25234","895f7bb882d86a208eddbebcbc5db7de87bea26f7bf179beac1d012a456bb377","167d357cbed52590f0ac6ec09d9d915d9b0c6a7f4f6ed8e31deb71f95bfdfbaf"],"seenRepositoryIds":["2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2"],"proposed":true,"summarised":true,"proposedActions":[]}', '{"method":"CLI_FLAG","fingerprint":"d08d3ce4cae4f656ef08ac41a4f0ad901517ba9c110f6566b79a1ba90d261e98","approvedAt":"2026-12-26T10:08:50.451Z"}', '2026-12-26T10:08:50.451Z');
INSERT INTO draft_versions VALUES ('8e2997cf-b87f-4fe6-b7f3-f6db05e12db5', 2, 'APPROVED', '{"summary":"Webhooks are retried.\nIt''s in two lines.","nextActions":[{"id":"38ce83076f78","text":"Write the runbook"}],"workItems":[{"repositoryId":"2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2","title":"PAY-12 Queue failed deliveries","details":"","sourceEventIds":["b629796715cff87bf21a6646ad6bb6fc781f5756cdc6159bdb882da059d25234"],"verificationStatus":"UNCONFIRMED"},{"repositoryId":"2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2","title":"결제 재시도 🚀","details":"","sourceEventIds":["895f7bb882d86a208eddbebcbc5db7de87bea26f7bf179beac1d012a456bb377"],"verificationStatus":"UNCONFIRMED"},{"repositoryId":"2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2","title":"Reviewed \"billing\" \\ <b>twice</b>","details":"","sourceEventIds":["167d357cbed52590f0ac6ec09d9d915d9b0c6a7f4f6ed8e31deb71f95bfdfbaf"],"verificationStatus":"UNCONFIRMED"}],"sourceEventIds":["167d357cbed52590f0ac6ec09d9d915d9b0c6a7f4f6ed8e31deb71f95bfdfbaf","895f7bb882d86a208eddbebcbc5db7de87bea26f7bf179beac1d012a456bb377","b629796715cff87bf21a6646ad6bb6fc781f5756cdc6159bdb882da059d25234"],"repositories":[{"id":"2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2","name":"api","url":"https://git.example.test/api-remote"}]}', '{"scope":{"repositoryIds":["2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2"],"includeRegistered":true,"allAuthors":false},"dayStartsAt":"04:00","fingerprint":"d08d3ce4cae4f656ef08ac41a4f0ad901517ba9c110f6566b79a1ba90d261e98","seenEventIds":["b629796715cff87bf21a6646ad6bb6fc781f5756cdc6159bdb882da059d25234","895f7bb882d86a208eddbebcbc5db7de87bea26f7bf179beac1d012a456bb377","167d357cbed52590f0ac6ec09d9d915d9b0c6a7f4f6ed8e31deb71f95bfdfbaf"],"seenRepositoryIds":["2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2"],"proposed":true,"summarised":false,"proposedActions":[]}', '{"method":"CLI_FLAG","fingerprint":"d08d3ce4cae4f656ef08ac41a4f0ad901517ba9c110f6566b79a1ba90d261e98","approvedAt":"2026-12-26T10:08:52.635Z"}', '2026-12-26T10:08:52.635Z');
INSERT INTO draft_versions VALUES ('9be3a92c-6468-4f9a-8872-8169df978297', 1, 'PENDING', '{"summary":"1 note: Planned the launch.","workItems":[{"repositoryId":null,"title":"Planned the launch","details":"","sourceEventIds":["b86a6b0293a8cd7f2f8df3c2c6edbfbc4bcc6c0710da6c34b80515a97c695893"],"verificationStatus":"UNCONFIRMED"}],"nextActions":[],"sourceEventIds":["b86a6b0293a8cd7f2f8df3c2c6edbfbc4bcc6c0710da6c34b80515a97c695893"],"repositories":[]}', '{"scope":{"repositoryIds":["2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2"],"includeRegistered":true,"allAuthors":false},"dayStartsAt":"04:00","fingerprint":"65c0c17b46e14a9ac6b9d7cc0a04d530524561ecd93ef5262bccbe5a2f0bd6a9","seenEventIds":["b86a6b0293a8cd7f2f8df3c2c6edbfbc4bcc6c0710da6c34b80515a97c695893"],"seenRepositoryIds":[],"proposed":true,"summarised":true,"proposedActions":[]}', NULL, '2026-12-26T10:08:55.975Z');
INSERT INTO draft_versions VALUES ('6c129696-836c-43f3-b994-ee9a10bcbbb3', 1, 'PENDING', '{"summary":"1 note: Planned the launch.","workItems":[{"repositoryId":null,"title":"Planned the launch","details":"","sourceEventIds":["206c8f025a4abf38f505328b7d607e8e7271949d830b7e04ca5482fc3970337f"],"verificationStatus":"UNCONFIRMED"}],"nextActions":[],"sourceEventIds":["206c8f025a4abf38f505328b7d607e8e7271949d830b7e04ca5482fc3970337f"],"repositories":[]}', '{"scope":{"repositoryIds":["2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2"],"includeRegistered":true,"allAuthors":false},"dayStartsAt":"04:00","fingerprint":"db40122ea3d56b9e6875a0521ca02d4eaf57a3bc0a78915c43b46a4e626c9273","seenEventIds":["206c8f025a4abf38f505328b7d607e8e7271949d830b7e04ca5482fc3970337f"],"seenRepositoryIds":[],"proposed":true,"summarised":true,"proposedActions":[]}', NULL, '2026-12-26T10:08:57.888Z');
INSERT INTO draft_versions VALUES ('6c129696-836c-43f3-b994-ee9a10bcbbb3', 2, 'REJECTED', '{"summary":"1 note: Planned the launch.","nextActions":[],"workItems":[{"repositoryId":null,"title":"Planned the launch","details":"","sourceEventIds":["206c8f025a4abf38f505328b7d607e8e7271949d830b7e04ca5482fc3970337f"],"verificationStatus":"UNCONFIRMED"}],"sourceEventIds":["206c8f025a4abf38f505328b7d607e8e7271949d830b7e04ca5482fc3970337f"],"repositories":[]}', '{"scope":{"repositoryIds":["2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2"],"includeRegistered":true,"allAuthors":false},"dayStartsAt":"04:00","fingerprint":"db40122ea3d56b9e6875a0521ca02d4eaf57a3bc0a78915c43b46a4e626c9273","seenEventIds":["206c8f025a4abf38f505328b7d607e8e7271949d830b7e04ca5482fc3970337f"],"seenRepositoryIds":[],"proposed":true,"summarised":true,"proposedActions":[]}', NULL, '2026-12-26T10:08:58.312Z');
INSERT INTO consents VALUES ('5b40cfca-d4ca-4490-bfc1-141257a81cb4', 'me@example.test', 'draft:8e2997cf-b87f-4fe6-b7f3-f6db05e12db5:v1', 'CLI_FLAG', '2026-12-26T10:08:50.382Z');
INSERT INTO consents VALUES ('3515edb6-99b1-4260-bc0e-56f948ff3fb6', 'me@example.test', 'plan:eab160c72b91b6b08ae29fab6ccd6a65d968dd4dff75d5dcd9efd1c212240d37', 'CLI_FLAG', '2026-12-26T10:08:51.069Z');
INSERT INTO consents VALUES ('b94eb77a-3c12-4e9f-a01d-105079c5b595', 'me@example.test', 'draft:8e2997cf-b87f-4fe6-b7f3-f6db05e12db5:v2', 'CLI_FLAG', '2026-12-26T10:08:52.554Z');
INSERT INTO consents VALUES ('070b914e-a5fd-4da0-8c32-a9a0f1cd7d1d', 'me@example.test', 'plan:8b6248cd7a4d7c0f59ace682d8148c4358af7fe55ea9f4c333932e931f1ee445', 'CLI_FLAG', '2026-12-26T10:08:53.275Z');
INSERT INTO consents VALUES ('04642454-392c-4064-a907-2fcaa4bb1cba', 'me@example.test', 'plan:ba3887d8d08d073eecbe9fc86e45eac792cf2728801f74142c9811f09a6e4933', 'CLI_FLAG', '2026-12-26T10:08:53.275Z');
INSERT INTO challenges VALUES ('48e4b8a7-b5e9-4d96-bada-4136e47eb211', 'me@example.test', 'draft:9be3a92c-6468-4f9a-8872-8169df978297:v1', '3923', '2026-12-26T10:19:06.641Z');
INSERT INTO plans VALUES ('me@example.test', 'eab160c72b91b6b08ae29fab6ccd6a65d968dd4dff75d5dcd9efd1c212240d37', '8e2997cf-b87f-4fe6-b7f3-f6db05e12db5', '{"fingerprint":"eab160c72b91b6b08ae29fab6ccd6a65d968dd4dff75d5dcd9efd1c212240d37","draftId":"8e2997cf-b87f-4fe6-b7f3-f6db05e12db5","version":1,"place":{"owner":"me@example.test","destination":"/home/me/notes","workDate":"2026-06-10","timezone":"Asia/Seoul"},"label":"/home/me/notes","selectedIds":[],"items":[{"key":"log","title":"2026-06-10.md","body":"## Work log, 2026-06-10\n\n2 commits in api, and 1 note: PAY-12 Queue failed deliveries; 결제 재시도 🚀; Reviewed \"billing\" \\\\ \\<b>twice\\</b>.\n\n### [api](https://git.example.test/api-remote)\n\n- PAY-12 Queue failed deliveries\n- 결제 재시도 🚀\n- Reviewed \"billing\" \\\\ \\<b>twice\\</b>\n\n### Next\n\n- [ ] Write the runbook","payload":{"markdown":"## Work log, 2026-06-10\n\n2 commits in api, and 1 note: PAY-12 Queue failed deliveries; 결제 재시도 🚀; Reviewed \"billing\" \\\\ \\<b>twice\\</b>.\n\n### [api](https://git.example.test/api-remote)\n\n- PAY-12 Queue failed deliveries\n- 결제 재시도 🚀\n- Reviewed \"billing\" \\\\ \\<b>twice\\</b>\n\n### Next\n\n- [ ] Write the runbook"},"itemKey":"log","revision":"f6159216320278b0cedf19209c3b0e1f","generation":0,"isAskedFor":true,"action":"create"}]}', '2026-12-26T10:08:51.060Z');
INSERT INTO plans VALUES ('me@example.test', 'ba3887d8d08d073eecbe9fc86e45eac792cf2728801f74142c9811f09a6e4933', '8e2997cf-b87f-4fe6-b7f3-f6db05e12db5', '{"fingerprint":"ba3887d8d08d073eecbe9fc86e45eac792cf2728801f74142c9811f09a6e4933","draftId":"8e2997cf-b87f-4fe6-b7f3-f6db05e12db5","version":2,"place":{"owner":"me@example.test","destination":"chat:team","workDate":"2026-06-10","timezone":"Asia/Seoul"},"label":"the team chat","selectedIds":[],"items":[{"key":"log","title":"Log","body":"Webhooks are retried.\nIt''s in two lines.","payload":"Webhooks are retried.\nIt''s in two lines.","itemKey":"log","revision":"e8ea5611210fa8be15d46c7c272aef9b","generation":0,"isAskedFor":true,"action":"create"}],"withheld":{"repositories":[],"items":[],"nextActions":[],"alreadySent":[]}}', '2026-12-26T10:08:53.234Z');
INSERT INTO plans VALUES ('me@example.test', '8b6248cd7a4d7c0f59ace682d8148c4358af7fe55ea9f4c333932e931f1ee445', '8e2997cf-b87f-4fe6-b7f3-f6db05e12db5', '{"fingerprint":"8b6248cd7a4d7c0f59ace682d8148c4358af7fe55ea9f4c333932e931f1ee445","draftId":"8e2997cf-b87f-4fe6-b7f3-f6db05e12db5","version":2,"place":{"owner":"me@example.test","destination":"/home/me/notes","workDate":"2026-06-10","timezone":"Asia/Seoul"},"label":"/home/me/notes","selectedIds":[],"items":[{"key":"log","title":"2026-06-10.md","body":"## Work log, 2026-06-10\n\nWebhooks are retried.\nIt''s in two lines.\n\n### [api](https://git.example.test/api-remote)\n\n- PAY-12 Queue failed deliveries\n- 결제 재시도 🚀\n- Reviewed \"billing\" \\\\ \\<b>twice\\</b>\n\n### Next\n\n- [ ] Write the runbook","payload":{"markdown":"## Work log, 2026-06-10\n\nWebhooks are retried.\nIt''s in two lines.\n\n### [api](https://git.example.test/api-remote)\n\n- PAY-12 Queue failed deliveries\n- 결제 재시도 🚀\n- Reviewed \"billing\" \\\\ \\<b>twice\\</b>\n\n### Next\n\n- [ ] Write the runbook"},"itemKey":"log","revision":"afb416b2414d963bcef885637072077b","generation":0,"isAskedFor":true,"action":"update"}]}', '2026-12-26T10:08:53.252Z');
INSERT INTO deliveries VALUES ('me@example.test', '/home/me/notes', '2026-06-10', 'Asia/Seoul', 'log', '8e2997cf-b87f-4fe6-b7f3-f6db05e12db5', 'journal', 'delivered', '{"wanted":{"draftVersion":2,"key":"log","position":0,"title":"2026-06-10.md","revision":"afb416b2414d963bcef885637072077b","generation":0},"consentId":"070b914e-a5fd-4da0-8c32-a9a0f1cd7d1d","generation":0,"sentRevisions":["f6159216320278b0cedf19209c3b0e1f","afb416b2414d963bcef885637072077b"],"attempts":2,"copy":{"remoteId":"2026-06-10.md","url":"file:///home/me/notes/2026-06-10.md","revision":"afb416b2414d963bcef885637072077b","links":[]}}', 6, '2026-12-26T10:08:53.357Z');
INSERT INTO deliveries VALUES ('me@example.test', 'chat:team', '2026-06-10', 'Asia/Seoul', 'log', '8e2997cf-b87f-4fe6-b7f3-f6db05e12db5', 'chat', 'delivered', '{"wanted":{"draftVersion":2,"key":"log","position":0,"title":"Log","revision":"e8ea5611210fa8be15d46c7c272aef9b","generation":0},"consentId":"04642454-392c-4064-a907-2fcaa4bb1cba","generation":0,"sentRevisions":["e8ea5611210fa8be15d46c7c272aef9b"],"attempts":1,"copy":{"remoteId":"devlog:2026-06-10:cf66f75dcecaa854325f","revision":"e8ea5611210fa8be15d46c7c272aef9b","links":[]}}', 3, '2026-12-26T10:08:53.372Z');
INSERT INTO annotations VALUES ('1c810eeb0bb91fc13b4a46753943a32614bf80f8c6a74e5af5d70eb16002562e', 'me@example.test', '2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2', 'b559f1536eb1aac8099051386cd70f318b82be9c', 'The bank drops one call in ten', 'agent', '2026-12-26T10:08:58.914Z');
INSERT INTO work_items VALUES ('wy08rsrqn4', 'workflow', 'me@example.test', '2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2', 'wy08rsrqn4', NULL, 'active', 30, '2026-12-26T10:08:53.870Z', NULL, NULL, '{"id":"wy08rsrqn4","repositoryId":"2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2","workflowId":"wy08rsrqn4","createdBy":"me@example.test","createdAt":"2026-12-26T10:08:53.870Z","updatedAt":"2026-12-26T10:08:53.870Z","kind":"workflow","name":"General","status":"active","isDefault":true}');
INSERT INTO work_items VALUES ('t1exe43mrj', 'task', 'me@example.test', '2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2', 'wy08rsrqn4', NULL, 'pending', 12, '2026-12-26T10:08:53.898Z', NULL, NULL, '{"id":"t1exe43mrj","repositoryId":"2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2","workflowId":"wy08rsrqn4","createdBy":"me@example.test","createdAt":"2026-12-26T10:08:53.898Z","updatedAt":"2026-12-26T10:08:53.898Z","kind":"task","title":"Write the runbook","status":"pending","priority":"medium","dependsOn":[],"workedSeconds":0,"origin":{"draftId":"8e2997cf-b87f-4fe6-b7f3-f6db05e12db5","actionId":"38ce83076f78"}}');
INSERT INTO work_items VALUES ('wj5d4x72k9', 'workflow', 'me@example.test', '2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2', 'wj5d4x72k9', NULL, 'active', 30, '2026-12-26T10:09:00.352Z', NULL, NULL, '{"id":"wj5d4x72k9","repositoryId":"2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2","workflowId":"wj5d4x72k9","createdBy":"me@example.test","createdAt":"2026-12-26T10:09:00.352Z","updatedAt":"2026-12-26T10:09:00.352Z","kind":"workflow","name":"Payments","status":"active","isDefault":false,"gitBranchPattern":"feature/pay-*"}');
INSERT INTO work_items VALUES ('td39zvp4w0', 'task', 'me@example.test', '2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2', 'wy08rsrqn4', NULL, 'completed', 99, '9942-01-06T13:50:57.589Z', 1.3333333333333333, '2026-12-26T10:09:02.411Z', '{"id":"td39zvp4w0","repositoryId":"2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2","workflowId":"wy08rsrqn4","createdBy":"me@example.test","createdAt":"2026-12-26T10:09:01.207Z","updatedAt":"2026-12-26T10:09:02.411Z","kind":"task","title":"Retry webhooks","status":"completed","priority":"medium","dependsOn":[],"workedSeconds":1,"estimatedMinutes":90,"claimedBy":"me@example.test","startedAt":"2026-12-26T10:09:01.882Z","startCommit":"b559f1536eb1aac8099051386cd70f318b82be9c","worktreeId":"e11c278e07fd","completedAt":"2026-12-26T10:09:02.411Z","actualMinutes":120,"completionNotes":"With back-off"}');
INSERT INTO work_items VALUES ('tgnnrsxqbh', 'task', 'me@example.test', '2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2', 'wy08rsrqn4', NULL, 'blocked', 12, '2026-12-26T10:09:03.283Z', NULL, NULL, '{"id":"tgnnrsxqbh","repositoryId":"2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2","workflowId":"wy08rsrqn4","createdBy":"me@example.test","createdAt":"2026-12-26T10:09:03.283Z","updatedAt":"2026-12-26T10:09:04.282Z","kind":"task","title":"Take cards","status":"blocked","priority":"medium","dependsOn":["td39zvp4w0"],"workedSeconds":0,"resumesAs":"pending"}');
INSERT INTO work_items VALUES ('tf1044zhrs', 'task', 'me@example.test', '2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2', 'wy08rsrqn4', 'tgnnrsxqbh', 'pending', 11, '2026-12-26T10:09:03.736Z', NULL, NULL, '{"id":"tf1044zhrs","repositoryId":"2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2","workflowId":"wy08rsrqn4","createdBy":"me@example.test","createdAt":"2026-12-26T10:09:03.736Z","updatedAt":"2026-12-26T10:09:03.736Z","kind":"task","title":"Visa","status":"pending","priority":"high","dependsOn":[],"workedSeconds":0,"parentTaskId":"tgnnrsxqbh"}');
INSERT INTO work_items VALUES ('bwhrbdp1jj', 'blocker', 'me@example.test', '2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2', 'wy08rsrqn4', 'tgnnrsxqbh', 'open', 1, '2026-12-26T10:09:04.282Z', NULL, NULL, '{"id":"bwhrbdp1jj","repositoryId":"2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2","workflowId":"wy08rsrqn4","createdBy":"me@example.test","createdAt":"2026-12-26T10:09:04.282Z","updatedAt":"2026-12-26T10:09:04.282Z","kind":"blocker","title":"No sandbox key","status":"open","blockerType":"external","taskId":"tgnnrsxqbh"}');
INSERT INTO work_items VALUES ('dfzp25y1vx', 'decision', 'me@example.test', '2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2', 'wy08rsrqn4', NULL, 'superseded', 99, '9942-01-06T13:50:55.184Z', NULL, '2026-12-26T10:09:05.263Z', '{"id":"dfzp25y1vx","repositoryId":"2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2","workflowId":"wy08rsrqn4","createdBy":"me@example.test","createdAt":"2026-12-26T10:09:04.816Z","updatedAt":"2026-12-26T10:09:05.263Z","kind":"decision","title":"Own vault","decision":"Build one","status":"superseded","alternativesConsidered":[],"filesAffected":[],"tags":[],"reversibility":"reversible","confidence":"medium","commits":[],"supersededBy":"dbskbtm4hq"}');
INSERT INTO work_items VALUES ('dbskbtm4hq', 'decision', 'me@example.test', '2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2', 'wy08rsrqn4', NULL, 'active', 20, '9942-01-06T13:50:54.737Z', NULL, '2026-12-26T10:09:05.263Z', '{"id":"dbskbtm4hq","repositoryId":"2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2","workflowId":"wy08rsrqn4","createdBy":"me@example.test","createdAt":"2026-12-26T10:09:05.263Z","updatedAt":"2026-12-26T10:09:05.263Z","kind":"decision","title":"재시도는 큐로","decision":"Store tokens, not card numbers","status":"active","alternativesConsidered":[{"option":"A vault","rejectedBecause":"Audits"}],"filesAffected":["app.js"],"tags":["payments"],"reversibility":"reversible","confidence":"medium","commits":[],"rationale":"Audits are costly","supersedes":"dfzp25y1vx"}');
INSERT INTO work_links VALUES ('t1exe43mrj', 'action', '38ce83076f78');
INSERT INTO work_links VALUES ('tgnnrsxqbh', 'needs', 'td39zvp4w0');
INSERT INTO work_links VALUES ('dbskbtm4hq', 'file', 'app.js');
INSERT INTO work_links VALUES ('dbskbtm4hq', 'tag', 'payments');
INSERT INTO work_counts VALUES ('wy08rsrqn4', 'workflow', 'active', '2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2', 1);
INSERT INTO work_counts VALUES ('wy08rsrqn4', 'task', 'pending', '2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2', 2);
INSERT INTO work_counts VALUES ('wj5d4x72k9', 'workflow', 'active', '2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2', 1);
INSERT INTO work_counts VALUES ('wy08rsrqn4', 'task', 'in_progress', '2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2', 0);
INSERT INTO work_counts VALUES ('wy08rsrqn4', 'task', 'completed', '2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2', 1);
INSERT INTO work_counts VALUES ('wy08rsrqn4', 'blocker', 'open', '2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2', 1);
INSERT INTO work_counts VALUES ('wy08rsrqn4', 'task', 'blocked', '2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2', 1);
INSERT INTO work_counts VALUES ('wy08rsrqn4', 'decision', 'active', '2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2', 1);
INSERT INTO work_counts VALUES ('wy08rsrqn4', 'decision', 'superseded', '2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2', 1);
INSERT INTO work_events VALUES ('2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2', '2026-12-26T10:08:53.870Z', 'me@example.test', 'wy08rsrqn4', 'created', '2026-12-26T10:08:53.870Z');
INSERT INTO work_events VALUES ('2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2', '2026-12-26T10:08:53.898Z', 'me@example.test', 't1exe43mrj', 'created', '2026-12-26T10:08:53.898Z');
INSERT INTO work_events VALUES ('2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2', '2026-12-26T10:09:00.352Z', 'me@example.test', 'wj5d4x72k9', 'created', '2026-12-26T10:09:00.352Z');
INSERT INTO work_events VALUES ('2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2', '2026-12-26T10:09:01.207Z', 'me@example.test', 'td39zvp4w0', 'created', '2026-12-26T10:09:01.207Z');
INSERT INTO work_events VALUES ('2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2', '2026-12-26T10:09:01.882Z', 'me@example.test', 'td39zvp4w0', 'in_progress', '2026-12-26T10:09:01.882Z');
INSERT INTO work_events VALUES ('2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2', '2026-12-26T10:09:02.411Z', 'me@example.test', 'td39zvp4w0', 'completed', '2026-12-26T10:09:02.411Z');
INSERT INTO work_events VALUES ('2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2', '2026-12-26T10:09:03.283Z', 'me@example.test', 'tgnnrsxqbh', 'created', '2026-12-26T10:09:03.283Z');
INSERT INTO work_events VALUES ('2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2', '2026-12-26T10:09:03.736Z', 'me@example.test', 'tf1044zhrs', 'created', '2026-12-26T10:09:03.736Z');
INSERT INTO work_events VALUES ('2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2', '2026-12-26T10:09:04.282Z', 'me@example.test', 'bwhrbdp1jj', 'created', '2026-12-26T10:09:04.282Z');
INSERT INTO work_events VALUES ('2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2', '2026-12-26T10:09:04.283Z', 'me@example.test', 'tgnnrsxqbh', 'blocked', '2026-12-26T10:09:04.282Z');
INSERT INTO work_events VALUES ('2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2', '2026-12-26T10:09:04.816Z', 'me@example.test', 'dfzp25y1vx', 'created', '2026-12-26T10:09:04.816Z');
INSERT INTO work_events VALUES ('2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2', '2026-12-26T10:09:05.263Z', 'me@example.test', 'dfzp25y1vx', 'superseded', '2026-12-26T10:09:05.263Z');
INSERT INTO work_events VALUES ('2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2', '2026-12-26T10:09:05.264Z', 'me@example.test', 'dbskbtm4hq', 'created', '2026-12-26T10:09:05.263Z');
INSERT INTO preferences VALUES ('me@example.test', 'depth', 'deep');
INSERT INTO reminders VALUES ('me@example.test', 'stored', 'tgnnrsxqbh', '2026-12-26T10:09:06.308Z');
INSERT INTO reminders VALUES ('me@example.test', 'stored', 'tf1044zhrs', '2026-12-26T10:09:06.308Z');
INSERT INTO reminders VALUES ('me@example.test', 'stored', 't1exe43mrj', '2026-12-26T10:09:06.308Z');
INSERT INTO reminders VALUES ('me@example.test', 'stored', 'bwhrbdp1jj', '2026-12-26T10:09:06.308Z');
INSERT INTO work_search_keys VALUES (1, 'wy08rsrqn4');
INSERT INTO work_search_keys VALUES (2, 't1exe43mrj');
INSERT INTO work_search_keys VALUES (3, 'wj5d4x72k9');
INSERT INTO work_search_keys VALUES (4, 'td39zvp4w0');
INSERT INTO work_search_keys VALUES (5, 'tgnnrsxqbh');
INSERT INTO work_search_keys VALUES (6, 'tf1044zhrs');
INSERT INTO work_search_keys VALUES (7, 'bwhrbdp1jj');
INSERT INTO work_search_keys VALUES (8, 'dfzp25y1vx');
INSERT INTO work_search_keys VALUES (9, 'dbskbtm4hq');
INSERT INTO work_search_data VALUES (1, X'0D1D0C09');
INSERT INTO work_search_data VALUES (10, X'00000000FF000001010D11000D0101010101000001020101020200000103010103030000010401010404010101050101050501010106010106060000010701010707010101080101080800000109010109090000010A01010A0A0000010B01010B0B0101010C01010C0C0000010D01010D0D000001');
INSERT INTO work_search_data VALUES (137438953473, X'0000000E063067656E657201020204');
INSERT INTO work_search_data VALUES (274877906945, X'00000022083072756E626F6F6B020204010374686502020301057772697465020202040C08');
INSERT INTO work_search_data VALUES (412316860417, X'0000001008307061796D656E7403020204');
INSERT INTO work_search_data VALUES (549755813889, X'0000001A063072657472690402020107776562686F6F6B040203040A');
INSERT INTO work_search_data VALUES (687194767361, X'0000001A063072657472690402020107776562686F6F6B040203040A');
INSERT INTO work_search_data VALUES (824633720833, X'0000003905306261636B040601020301036F66660406010204010572657472690402020107776562686F6F6B04020302036974680406010202040B0A0A0C');
INSERT INTO work_search_data VALUES (962072674305, X'00000016053063617264050203010474616B650502020409');
INSERT INTO work_search_data VALUES (1099511627777, X'0000000D05307669736106020204');
INSERT INTO work_search_data VALUES (1236950581249, X'0000001F04306B656907020401026E6F070202010773616E64626F78070203040807');
INSERT INTO work_search_data VALUES (1374389534721, X'00000016053063617264050203010474616B650502020409');
INSERT INTO work_search_data VALUES (1511828488193, X'0000002A06306275696C64080601010201026F6E08060101030202776E08020201057661756C74080203040C0907');
INSERT INTO work_search_data VALUES (1649267441665, X'0000002A06306275696C64080601010201026F6E08060101030202776E08020201057661756C74080203040C0907');
INSERT INTO work_search_data VALUES (1786706395137, X'000000CA02306109060102050202707009060101080201720906010203020475646974090801020207010463617264090601010502056F73746C69090601020401026A73090601010901036E6F7409060101040205756D626572090601010601077061796D656E740906010107010573746F726509060101020105746F6B656E090601010301057661756C7409060102060103EB8A9409020502058F84EB8A940902040202A19C0902070106EC8B9CEB8F8409020302059EACEC8B9C0902020106ED8190EBA19C090206040809080C0B0C090A0C0E0C0C0C080A070B0A');
INSERT INTO work_search_data VALUES (9007749010554880, X'04000000000000010000000000000000000000000000000000000004000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000');
INSERT INTO work_search_data VALUES (9007886449508352, X'04000000000000010000000000000000000000000000000000000004000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000');
INSERT INTO work_search_data VALUES (9008161327415296, X'04000000000000010000000000000000000000000000000000000000000000050000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000');
INSERT INTO work_search_data VALUES (9008711083229184, X'04000000000000010000000000000000000000000000000000000000000000000000000000000000000000080000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000');
INSERT INTO work_search_idx VALUES (1, X'', 2);
INSERT INTO work_search_idx VALUES (2, X'', 2);
INSERT INTO work_search_idx VALUES (3, X'', 2);
INSERT INTO work_search_idx VALUES (4, X'', 2);
INSERT INTO work_search_idx VALUES (5, X'', 2);
INSERT INTO work_search_idx VALUES (6, X'', 2);
INSERT INTO work_search_idx VALUES (7, X'', 2);
INSERT INTO work_search_idx VALUES (8, X'', 2);
INSERT INTO work_search_idx VALUES (9, X'', 2);
INSERT INTO work_search_idx VALUES (10, X'', 2);
INSERT INTO work_search_idx VALUES (11, X'', 2);
INSERT INTO work_search_idx VALUES (12, X'', 2);
INSERT INTO work_search_idx VALUES (13, X'', 2);
INSERT INTO work_search_docsize VALUES (1, X'010000', 1);
INSERT INTO work_search_docsize VALUES (2, X'030000', 2);
INSERT INTO work_search_docsize VALUES (3, X'010000', 3);
INSERT INTO work_search_docsize VALUES (4, X'020003', 6);
INSERT INTO work_search_docsize VALUES (5, X'020000', 10);
INSERT INTO work_search_docsize VALUES (6, X'010000', 8);
INSERT INTO work_search_docsize VALUES (7, X'030000', 9);
INSERT INTO work_search_docsize VALUES (8, X'020200', 12);
INSERT INTO work_search_docsize VALUES (9, X'060806', 13);
INSERT INTO work_search_config VALUES ('version', 4);
