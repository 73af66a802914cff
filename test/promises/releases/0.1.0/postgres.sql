SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
CREATE FUNCTION public.claim_owner() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'public', 'pg_temp'
    AS $$ begin
      if not owns(new.owner) then
        insert into owners values (new.owner, current_user) on conflict do nothing;
        if not owns(new.owner) then
          raise 'The records of % belong to the database role %.',
            new.owner, (select role from owners where owner = new.owner)
            using errcode = 'DL002';
        end if;
      end if;
      return new;
    end $$;
CREATE FUNCTION public.owns(person text) RETURNS boolean
    LANGUAGE plpgsql
    SET search_path TO 'public', 'pg_temp'
    AS $$ begin
      return exists (select from owners where owner = person and role = current_user);
    end $$;
CREATE FUNCTION public.refuse_older_client() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'public', 'pg_temp'
    AS $$ begin
      if nullif(current_setting('devlog.schema', true), '')::integer < (select max(version) from migrations) then
        raise 'A newer DevLog has upgraded this database.' using errcode = 'DL001';
      end if;
      return null;
    end $$;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE public.annotations (
    id text NOT NULL COLLATE pg_catalog."C",
    owner text NOT NULL COLLATE pg_catalog."C",
    repository_id text NOT NULL COLLATE pg_catalog."C",
    sha text NOT NULL COLLATE pg_catalog."C",
    why text NOT NULL COLLATE pg_catalog."C",
    author text NOT NULL COLLATE pg_catalog."C",
    created_at text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.challenges (
    id text NOT NULL COLLATE pg_catalog."C",
    owner text NOT NULL COLLATE pg_catalog."C",
    subject text NOT NULL COLLATE pg_catalog."C",
    code text NOT NULL COLLATE pg_catalog."C",
    expires_at text NOT NULL COLLATE pg_catalog."C"
);
ALTER TABLE ONLY public.challenges FORCE ROW LEVEL SECURITY;
CREATE TABLE public.consents (
    id text NOT NULL COLLATE pg_catalog."C",
    owner text NOT NULL COLLATE pg_catalog."C",
    subject text NOT NULL COLLATE pg_catalog."C",
    method text NOT NULL COLLATE pg_catalog."C",
    granted_at text NOT NULL COLLATE pg_catalog."C"
);
ALTER TABLE ONLY public.consents FORCE ROW LEVEL SECURITY;
CREATE TABLE public.deliveries (
    owner text NOT NULL COLLATE pg_catalog."C",
    destination text NOT NULL COLLATE pg_catalog."C",
    work_date text NOT NULL COLLATE pg_catalog."C",
    timezone text NOT NULL COLLATE pg_catalog."C",
    item_key text NOT NULL COLLATE pg_catalog."C",
    draft_id text NOT NULL COLLATE pg_catalog."C",
    target text NOT NULL COLLATE pg_catalog."C",
    state text NOT NULL COLLATE pg_catalog."C",
    body text NOT NULL COLLATE pg_catalog."C",
    sequence integer NOT NULL,
    updated_at text NOT NULL COLLATE pg_catalog."C"
);
ALTER TABLE ONLY public.deliveries FORCE ROW LEVEL SECURITY;
CREATE TABLE public.draft_versions (
    draft_id text NOT NULL COLLATE pg_catalog."C",
    version integer NOT NULL,
    status text NOT NULL COLLATE pg_catalog."C",
    content text NOT NULL COLLATE pg_catalog."C",
    source text NOT NULL COLLATE pg_catalog."C",
    approval text COLLATE pg_catalog."C",
    updated_at text NOT NULL COLLATE pg_catalog."C"
);
ALTER TABLE ONLY public.draft_versions FORCE ROW LEVEL SECURITY;
CREATE TABLE public.drafts (
    id text NOT NULL COLLATE pg_catalog."C",
    owner text NOT NULL COLLATE pg_catalog."C",
    work_date text NOT NULL COLLATE pg_catalog."C",
    timezone text NOT NULL COLLATE pg_catalog."C",
    created_at text NOT NULL COLLATE pg_catalog."C"
);
ALTER TABLE ONLY public.drafts FORCE ROW LEVEL SECURITY;
CREATE TABLE public.evidence (
    owner text NOT NULL COLLATE pg_catalog."C",
    id text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL COLLATE pg_catalog."C",
    repository_id text COLLATE pg_catalog."C",
    occurred_at text NOT NULL COLLATE pg_catalog."C",
    work_date text COLLATE pg_catalog."C",
    body text NOT NULL COLLATE pg_catalog."C"
);
ALTER TABLE ONLY public.evidence FORCE ROW LEVEL SECURITY;
CREATE TABLE public.migrations (
    version integer NOT NULL
);
CREATE TABLE public.owners (
    owner text NOT NULL COLLATE pg_catalog."C",
    role name NOT NULL
);
CREATE TABLE public.plans (
    owner text NOT NULL COLLATE pg_catalog."C",
    fingerprint text NOT NULL COLLATE pg_catalog."C",
    draft_id text NOT NULL COLLATE pg_catalog."C",
    body text NOT NULL COLLATE pg_catalog."C",
    created_at text NOT NULL COLLATE pg_catalog."C"
);
ALTER TABLE ONLY public.plans FORCE ROW LEVEL SECURITY;
CREATE TABLE public.preferences (
    owner text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    value text NOT NULL COLLATE pg_catalog."C"
);
ALTER TABLE ONLY public.preferences FORCE ROW LEVEL SECURITY;
CREATE TABLE public.reminders (
    owner text NOT NULL COLLATE pg_catalog."C",
    session_id text NOT NULL COLLATE pg_catalog."C",
    item_id text NOT NULL COLLATE pg_catalog."C",
    given_at text NOT NULL COLLATE pg_catalog."C"
);
ALTER TABLE ONLY public.reminders FORCE ROW LEVEL SECURITY;
CREATE TABLE public.repositories (
    id text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    url text COLLATE pg_catalog."C"
);
CREATE TABLE public.repository_aliases (
    kind text NOT NULL COLLATE pg_catalog."C",
    value text NOT NULL COLLATE pg_catalog."C",
    repository_id text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.repository_locations (
    machine_id text NOT NULL,
    git_directory text NOT NULL,
    path text NOT NULL,
    repository_id text NOT NULL,
    registered integer NOT NULL,
    hook_path text
);
CREATE TABLE public.repository_readers (
    owner text NOT NULL COLLATE pg_catalog."C",
    machine_id text NOT NULL COLLATE pg_catalog."C",
    repository_id text NOT NULL COLLATE pg_catalog."C"
);
ALTER TABLE ONLY public.repository_readers FORCE ROW LEVEL SECURITY;
CREATE TABLE public.work_counts (
    workflow_id text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL COLLATE pg_catalog."C",
    status text NOT NULL COLLATE pg_catalog."C",
    repository_id text NOT NULL COLLATE pg_catalog."C",
    amount integer NOT NULL
);
CREATE TABLE public.work_events (
    repository_id text NOT NULL COLLATE pg_catalog."C",
    sequence text NOT NULL COLLATE pg_catalog."C",
    owner text NOT NULL COLLATE pg_catalog."C",
    item_id text NOT NULL COLLATE pg_catalog."C",
    type text NOT NULL COLLATE pg_catalog."C",
    occurred_at text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.work_items (
    id text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL COLLATE pg_catalog."C",
    owner text NOT NULL COLLATE pg_catalog."C",
    repository_id text NOT NULL COLLATE pg_catalog."C",
    workflow_id text NOT NULL COLLATE pg_catalog."C",
    task_id text COLLATE pg_catalog."C",
    status text NOT NULL COLLATE pg_catalog."C",
    urgency integer NOT NULL,
    place text NOT NULL COLLATE pg_catalog."C",
    estimate_ratio real,
    erasable_since text COLLATE pg_catalog."C",
    body text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.work_links (
    item_id text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL COLLATE pg_catalog."C",
    value text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.work_search (
    item_id text NOT NULL COLLATE pg_catalog."C",
    terms tsvector NOT NULL
);
INSERT INTO public.annotations VALUES ('1c810eeb0bb91fc13b4a46753943a32614bf80f8c6a74e5af5d70eb16002562e', 'me@example.test', '2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2', 'b559f1536eb1aac8099051386cd70f318b82be9c', 'The bank drops one call in ten', 'agent', '2026-12-26T10:08:58.914Z');
INSERT INTO public.challenges VALUES ('0597c9ac-0c7a-4da7-a4a8-f42abecee07c', 'me@example.test', 'draft:9be3a92c-6468-4f9a-8872-8169df978297:v1', '2373', '2026-12-26T10:19:13.259Z');
INSERT INTO public.consents VALUES ('04642454-392c-4064-a907-2fcaa4bb1cba', 'me@example.test', 'plan:ba3887d8d08d073eecbe9fc86e45eac792cf2728801f74142c9811f09a6e4933', 'CLI_FLAG', '2026-12-26T10:08:53.275Z');
INSERT INTO public.consents VALUES ('070b914e-a5fd-4da0-8c32-a9a0f1cd7d1d', 'me@example.test', 'plan:8b6248cd7a4d7c0f59ace682d8148c4358af7fe55ea9f4c333932e931f1ee445', 'CLI_FLAG', '2026-12-26T10:08:53.275Z');
INSERT INTO public.consents VALUES ('3515edb6-99b1-4260-bc0e-56f948ff3fb6', 'me@example.test', 'plan:eab160c72b91b6b08ae29fab6ccd6a65d968dd4dff75d5dcd9efd1c212240d37', 'CLI_FLAG', '2026-12-26T10:08:51.069Z');
INSERT INTO public.consents VALUES ('5b40cfca-d4ca-4490-bfc1-141257a81cb4', 'me@example.test', 'draft:8e2997cf-b87f-4fe6-b7f3-f6db05e12db5:v1', 'CLI_FLAG', '2026-12-26T10:08:50.382Z');
INSERT INTO public.consents VALUES ('b94eb77a-3c12-4e9f-a01d-105079c5b595', 'me@example.test', 'draft:8e2997cf-b87f-4fe6-b7f3-f6db05e12db5:v2', 'CLI_FLAG', '2026-12-26T10:08:52.554Z');
INSERT INTO public.deliveries VALUES ('me@example.test', '/home/me/notes', '2026-06-10', 'Asia/Seoul', 'log', '8e2997cf-b87f-4fe6-b7f3-f6db05e12db5', 'journal', 'delivered', '{"wanted":{"draftVersion":2,"key":"log","position":0,"title":"2026-06-10.md","revision":"afb416b2414d963bcef885637072077b","generation":0},"consentId":"070b914e-a5fd-4da0-8c32-a9a0f1cd7d1d","generation":0,"sentRevisions":["f6159216320278b0cedf19209c3b0e1f","afb416b2414d963bcef885637072077b"],"attempts":2,"copy":{"remoteId":"2026-06-10.md","url":"file:///home/me/notes/2026-06-10.md","revision":"afb416b2414d963bcef885637072077b","links":[]}}', 6, '2026-12-26T10:08:53.357Z');
INSERT INTO public.deliveries VALUES ('me@example.test', 'chat:team', '2026-06-10', 'Asia/Seoul', 'log', '8e2997cf-b87f-4fe6-b7f3-f6db05e12db5', 'chat', 'delivered', '{"wanted":{"draftVersion":2,"key":"log","position":0,"title":"Log","revision":"e8ea5611210fa8be15d46c7c272aef9b","generation":0},"consentId":"04642454-392c-4064-a907-2fcaa4bb1cba","generation":0,"sentRevisions":["e8ea5611210fa8be15d46c7c272aef9b"],"attempts":1,"copy":{"remoteId":"devlog:2026-06-10:cf66f75dcecaa854325f","revision":"e8ea5611210fa8be15d46c7c272aef9b","links":[]}}', 3, '2026-12-26T10:08:53.372Z');
INSERT INTO public.draft_versions VALUES ('6c129696-836c-43f3-b994-ee9a10bcbbb3', 1, 'PENDING', '{"summary":"1 note: Planned the launch.","workItems":[{"repositoryId":null,"title":"Planned the launch","details":"","sourceEventIds":["206c8f025a4abf38f505328b7d607e8e7271949d830b7e04ca5482fc3970337f"],"verificationStatus":"UNCONFIRMED"}],"nextActions":[],"sourceEventIds":["206c8f025a4abf38f505328b7d607e8e7271949d830b7e04ca5482fc3970337f"],"repositories":[]}', '{"scope":{"repositoryIds":["2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2"],"includeRegistered":true,"allAuthors":false},"dayStartsAt":"04:00","fingerprint":"db40122ea3d56b9e6875a0521ca02d4eaf57a3bc0a78915c43b46a4e626c9273","seenEventIds":["206c8f025a4abf38f505328b7d607e8e7271949d830b7e04ca5482fc3970337f"],"seenRepositoryIds":[],"proposed":true,"summarised":true,"proposedActions":[]}', NULL, '2026-12-26T10:08:57.888Z');
INSERT INTO public.draft_versions VALUES ('6c129696-836c-43f3-b994-ee9a10bcbbb3', 2, 'REJECTED', '{"summary":"1 note: Planned the launch.","nextActions":[],"workItems":[{"repositoryId":null,"title":"Planned the launch","details":"","sourceEventIds":["206c8f025a4abf38f505328b7d607e8e7271949d830b7e04ca5482fc3970337f"],"verificationStatus":"UNCONFIRMED"}],"sourceEventIds":["206c8f025a4abf38f505328b7d607e8e7271949d830b7e04ca5482fc3970337f"],"repositories":[]}', '{"scope":{"repositoryIds":["2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2"],"includeRegistered":true,"allAuthors":false},"dayStartsAt":"04:00","fingerprint":"db40122ea3d56b9e6875a0521ca02d4eaf57a3bc0a78915c43b46a4e626c9273","seenEventIds":["206c8f025a4abf38f505328b7d607e8e7271949d830b7e04ca5482fc3970337f"],"seenRepositoryIds":[],"proposed":true,"summarised":true,"proposedActions":[]}', NULL, '2026-12-26T10:08:58.312Z');
INSERT INTO public.draft_versions VALUES ('8e2997cf-b87f-4fe6-b7f3-f6db05e12db5', 1, 'APPROVED', '{"summary":"2 commits in api, and 1 note: PAY-12 Queue failed deliveries; 결제 재시도 🚀; Reviewed \"billing\" \\ <b>twice</b>.","workItems":[{"repositoryId":"2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2","title":"PAY-12 Queue failed deliveries","details":"","sourceEventIds":["b629796715cff87bf21a6646ad6bb6fc781f5756cdc6159bdb882da059d25234"],"verificationStatus":"UNCONFIRMED"},{"repositoryId":"2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2","title":"결제 재시도 🚀","details":"","sourceEventIds":["895f7bb882d86a208eddbebcbc5db7de87bea26f7bf179beac1d012a456bb377"],"verificationStatus":"UNCONFIRMED"},{"repositoryId":"2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2","title":"Reviewed \"billing\" \\ <b>twice</b>","details":"","sourceEventIds":["167d357cbed52590f0ac6ec09d9d915d9b0c6a7f4f6ed8e31deb71f95bfdfbaf"],"verificationStatus":"UNCONFIRMED"}],"nextActions":[{"id":"38ce83076f78","text":"Write the runbook"}],"sourceEventIds":["167d357cbed52590f0ac6ec09d9d915d9b0c6a7f4f6ed8e31deb71f95bfdfbaf","895f7bb882d86a208eddbebcbc5db7de87bea26f7bf179beac1d012a456bb377","b629796715cff87bf21a6646ad6bb6fc781f5756cdc6159bdb882da059d25234"],"repositories":[{"id":"2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2","name":"api","url":"https://git.example.test/api-remote"}]}', '{"scope":{"repositoryIds":["2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2"],"includeRegistered":true,"allAuthors":false},"dayStartsAt":"04:00","fingerprint":"d08d3ce4cae4f656ef08ac41a4f0ad901517ba9c110f6566b79a1ba90d261e98","seenEventIds":["b629796715cff87bf21a6646ad6bb6fc781f5756cdc6159bdb882da059d25234","895f7bb882d86a208eddbebcbc5db7de87bea26f7bf179beac1d012a456bb377","167d357cbed52590f0ac6ec09d9d915d9b0c6a7f4f6ed8e31deb71f95bfdfbaf"],"seenRepositoryIds":["2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2"],"proposed":true,"summarised":true,"proposedActions":[]}', '{"method":"CLI_FLAG","fingerprint":"d08d3ce4cae4f656ef08ac41a4f0ad901517ba9c110f6566b79a1ba90d261e98","approvedAt":"2026-12-26T10:08:50.451Z"}', '2026-12-26T10:08:50.451Z');
INSERT INTO public.draft_versions VALUES ('8e2997cf-b87f-4fe6-b7f3-f6db05e12db5', 2, 'APPROVED', '{"summary":"Webhooks are retried.\nIt''s in two lines.","nextActions":[{"id":"38ce83076f78","text":"Write the runbook"}],"workItems":[{"repositoryId":"2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2","title":"PAY-12 Queue failed deliveries","details":"","sourceEventIds":["b629796715cff87bf21a6646ad6bb6fc781f5756cdc6159bdb882da059d25234"],"verificationStatus":"UNCONFIRMED"},{"repositoryId":"2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2","title":"결제 재시도 🚀","details":"","sourceEventIds":["895f7bb882d86a208eddbebcbc5db7de87bea26f7bf179beac1d012a456bb377"],"verificationStatus":"UNCONFIRMED"},{"repositoryId":"2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2","title":"Reviewed \"billing\" \\ <b>twice</b>","details":"","sourceEventIds":["167d357cbed52590f0ac6ec09d9d915d9b0c6a7f4f6ed8e31deb71f95bfdfbaf"],"verificationStatus":"UNCONFIRMED"}],"sourceEventIds":["167d357cbed52590f0ac6ec09d9d915d9b0c6a7f4f6ed8e31deb71f95bfdfbaf","895f7bb882d86a208eddbebcbc5db7de87bea26f7bf179beac1d012a456bb377","b629796715cff87bf21a6646ad6bb6fc781f5756cdc6159bdb882da059d25234"],"repositories":[{"id":"2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2","name":"api","url":"https://git.example.test/api-remote"}]}', '{"scope":{"repositoryIds":["2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2"],"includeRegistered":true,"allAuthors":false},"dayStartsAt":"04:00","fingerprint":"d08d3ce4cae4f656ef08ac41a4f0ad901517ba9c110f6566b79a1ba90d261e98","seenEventIds":["b629796715cff87bf21a6646ad6bb6fc781f5756cdc6159bdb882da059d25234","895f7bb882d86a208eddbebcbc5db7de87bea26f7bf179beac1d012a456bb377","167d357cbed52590f0ac6ec09d9d915d9b0c6a7f4f6ed8e31deb71f95bfdfbaf"],"seenRepositoryIds":["2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2"],"proposed":true,"summarised":false,"proposedActions":[]}', '{"method":"CLI_FLAG","fingerprint":"d08d3ce4cae4f656ef08ac41a4f0ad901517ba9c110f6566b79a1ba90d261e98","approvedAt":"2026-12-26T10:08:52.635Z"}', '2026-12-26T10:08:52.635Z');
INSERT INTO public.draft_versions VALUES ('9be3a92c-6468-4f9a-8872-8169df978297', 1, 'PENDING', '{"summary":"1 note: Planned the launch.","workItems":[{"repositoryId":null,"title":"Planned the launch","details":"","sourceEventIds":["b86a6b0293a8cd7f2f8df3c2c6edbfbc4bcc6c0710da6c34b80515a97c695893"],"verificationStatus":"UNCONFIRMED"}],"nextActions":[],"sourceEventIds":["b86a6b0293a8cd7f2f8df3c2c6edbfbc4bcc6c0710da6c34b80515a97c695893"],"repositories":[]}', '{"scope":{"repositoryIds":["2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2"],"includeRegistered":true,"allAuthors":false},"dayStartsAt":"04:00","fingerprint":"65c0c17b46e14a9ac6b9d7cc0a04d530524561ecd93ef5262bccbe5a2f0bd6a9","seenEventIds":["b86a6b0293a8cd7f2f8df3c2c6edbfbc4bcc6c0710da6c34b80515a97c695893"],"seenRepositoryIds":[],"proposed":true,"summarised":true,"proposedActions":[]}', NULL, '2026-12-26T10:08:55.975Z');
INSERT INTO public.drafts VALUES ('6c129696-836c-43f3-b994-ee9a10bcbbb3', 'me@example.test', '2026-06-12', 'Asia/Seoul', '2026-12-26T10:08:57.888Z');
INSERT INTO public.drafts VALUES ('8e2997cf-b87f-4fe6-b7f3-f6db05e12db5', 'me@example.test', '2026-06-10', 'Asia/Seoul', '2026-12-26T10:08:49.718Z');
INSERT INTO public.drafts VALUES ('9be3a92c-6468-4f9a-8872-8169df978297', 'me@example.test', '2026-06-11', 'Asia/Seoul', '2026-12-26T10:08:55.975Z');
INSERT INTO public.evidence VALUES ('me@example.test', '167d357cbed52590f0ac6ec09d9d915d9b0c6a7f4f6ed8e31deb71f95bfdfbaf', 'note', '2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2', '2026-12-26T10:08:48.369Z', '2026-06-10', '{"text":"Reviewed \"billing\" \\ <b>twice</b>"}');
INSERT INTO public.evidence VALUES ('me@example.test', '206c8f025a4abf38f505328b7d607e8e7271949d830b7e04ca5482fc3970337f', 'note', NULL, '2026-12-26T10:08:56.538Z', '2026-06-12', '{"text":"Planned the launch"}');
INSERT INTO public.evidence VALUES ('me@example.test', '3e2a8294a3a0050bda660a896af0a546104730c4a73920a5d9d819b7382bd93e', 'push', '2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2', '2026-12-26T10:08:59.000Z', NULL, '{"remoteName":"origin","remoteUrl":"git@git.example.test:api-remote.git","localRef":"HEAD","localSha":"b559f1536eb1aac8099051386cd70f318b82be9c","remoteRef":"refs/heads/main","remoteSha":"0000000000000000000000000000000000000000","accepted":true,"remote":"git.example.test/api-remote","commits":[{"sha":"b559f1536eb1aac8099051386cd70f318b82be9c","subject":"결제 재시도 🚀","authorName":"old-address@example.test","authoredAt":"2026-06-10T17:30:00.000Z","mine":true,"rewritten":false},{"sha":"6853171b4d0785dae6c4dff2d5b9678e5d0e176c","subject":"PAY-12 Queue failed deliveries","authorName":"me@example.test","authoredAt":"2026-06-10T02:00:00.000Z","mine":true,"rewritten":false},{"sha":"d5d03f898e6d694980227cb73f9ffe2c740f6847","subject":"First","authorName":"Me","authoredAt":"2026-01-05T09:00:00.000Z","mine":true,"rewritten":false}],"commitsTruncated":false}');
INSERT INTO public.evidence VALUES ('me@example.test', '895f7bb882d86a208eddbebcbc5db7de87bea26f7bf179beac1d012a456bb377', 'commit', '2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2', '2026-06-10T17:30:00.000Z', NULL, '{"sha":"b559f1536eb1aac8099051386cd70f318b82be9c","subject":"결제 재시도 🚀","authorName":"old-address@example.test","authorEmail":"old-address@example.test","mine":true,"change":"29d05d054e2e6787","merge":false,"pushed":true,"branch":null,"order":0,"repeat":0}');
INSERT INTO public.evidence VALUES ('me@example.test', '9106855d1a999e2fba2f9c92af85919244eb0625c6e2b15ee59f213fa3b17500', 'commit', '2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2', '2026-01-05T09:00:00.000Z', NULL, '{"sha":"d5d03f898e6d694980227cb73f9ffe2c740f6847","subject":"First","authorName":"Me","authorEmail":"me@example.test","mine":true,"change":"f50ac4a1c6740882","merge":false,"pushed":true,"branch":null,"order":0,"repeat":0}');
INSERT INTO public.evidence VALUES ('me@example.test', 'b629796715cff87bf21a6646ad6bb6fc781f5756cdc6159bdb882da059d25234', 'commit', '2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2', '2026-06-10T02:00:00.000Z', NULL, '{"sha":"6853171b4d0785dae6c4dff2d5b9678e5d0e176c","subject":"PAY-12 Queue failed deliveries","authorName":"me@example.test","authorEmail":"me@example.test","mine":true,"change":"822e29b89146134e","merge":false,"pushed":true,"branch":null,"order":0,"repeat":0}');
INSERT INTO public.evidence VALUES ('me@example.test', 'b6af355df576bc0cd4b8fbb976ba3baad8d752f81ed175824c130f854b0aa95b', 'commit', '2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2', '2026-12-26T10:09:06.000Z', NULL, '{"sha":"a3eb87287eb2286b2c26c190bdd04435fd204b65","subject":"Store card tokens","authorName":"Me","authorEmail":"me@example.test","mine":true,"change":"867e5bc4b91c93e5","merge":false,"pushed":true,"branch":null,"order":0,"repeat":0}');
INSERT INTO public.evidence VALUES ('me@example.test', 'b86a6b0293a8cd7f2f8df3c2c6edbfbc4bcc6c0710da6c34b80515a97c695893', 'note', NULL, '2026-12-26T10:08:54.462Z', '2026-06-11', '{"text":"Planned the launch"}');
INSERT INTO public.evidence VALUES ('me@example.test', 'e5d5c53787bf51c3e51840f5c83ec049d7f8ab8e379737d504eae07dcfc57dd7', 'push', '2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2', '2026-12-26T10:09:06.000Z', NULL, '{"remoteName":"origin","remoteUrl":"git@git.example.test:api-remote.git","localRef":"HEAD","localSha":"a3eb87287eb2286b2c26c190bdd04435fd204b65","remoteRef":"refs/heads/main","remoteSha":"b559f1536eb1aac8099051386cd70f318b82be9c","accepted":true,"remote":"git.example.test/api-remote","commits":[{"sha":"a3eb87287eb2286b2c26c190bdd04435fd204b65","subject":"Store card tokens","authorName":"Me","authoredAt":"2026-12-26T10:09:06.000Z","mine":true,"rewritten":false}],"commitsTruncated":false}');
INSERT INTO public.migrations VALUES (1);
INSERT INTO public.migrations VALUES (2);
INSERT INTO public.migrations VALUES (3);
INSERT INTO public.migrations VALUES (4);
INSERT INTO public.owners VALUES ('me@example.test', 'admin');
INSERT INTO public.plans VALUES ('me@example.test', '8b6248cd7a4d7c0f59ace682d8148c4358af7fe55ea9f4c333932e931f1ee445', '8e2997cf-b87f-4fe6-b7f3-f6db05e12db5', '{"fingerprint":"8b6248cd7a4d7c0f59ace682d8148c4358af7fe55ea9f4c333932e931f1ee445","draftId":"8e2997cf-b87f-4fe6-b7f3-f6db05e12db5","version":2,"place":{"owner":"me@example.test","destination":"/home/me/notes","workDate":"2026-06-10","timezone":"Asia/Seoul"},"label":"/home/me/notes","selectedIds":[],"items":[{"key":"log","title":"2026-06-10.md","body":"## Work log, 2026-06-10\n\nWebhooks are retried.\nIt''s in two lines.\n\n### [api](https://git.example.test/api-remote)\n\n- PAY-12 Queue failed deliveries\n- 결제 재시도 🚀\n- Reviewed \"billing\" \\\\ \\<b>twice\\</b>\n\n### Next\n\n- [ ] Write the runbook","payload":{"markdown":"## Work log, 2026-06-10\n\nWebhooks are retried.\nIt''s in two lines.\n\n### [api](https://git.example.test/api-remote)\n\n- PAY-12 Queue failed deliveries\n- 결제 재시도 🚀\n- Reviewed \"billing\" \\\\ \\<b>twice\\</b>\n\n### Next\n\n- [ ] Write the runbook"},"itemKey":"log","revision":"afb416b2414d963bcef885637072077b","generation":0,"isAskedFor":true,"action":"update"}]}', '2026-12-26T10:08:53.252Z');
INSERT INTO public.plans VALUES ('me@example.test', 'ba3887d8d08d073eecbe9fc86e45eac792cf2728801f74142c9811f09a6e4933', '8e2997cf-b87f-4fe6-b7f3-f6db05e12db5', '{"fingerprint":"ba3887d8d08d073eecbe9fc86e45eac792cf2728801f74142c9811f09a6e4933","draftId":"8e2997cf-b87f-4fe6-b7f3-f6db05e12db5","version":2,"place":{"owner":"me@example.test","destination":"chat:team","workDate":"2026-06-10","timezone":"Asia/Seoul"},"label":"the team chat","selectedIds":[],"items":[{"key":"log","title":"Log","body":"Webhooks are retried.\nIt''s in two lines.","payload":"Webhooks are retried.\nIt''s in two lines.","itemKey":"log","revision":"e8ea5611210fa8be15d46c7c272aef9b","generation":0,"isAskedFor":true,"action":"create"}],"withheld":{"repositories":[],"items":[],"nextActions":[],"alreadySent":[]}}', '2026-12-26T10:08:53.234Z');
INSERT INTO public.plans VALUES ('me@example.test', 'eab160c72b91b6b08ae29fab6ccd6a65d968dd4dff75d5dcd9efd1c212240d37', '8e2997cf-b87f-4fe6-b7f3-f6db05e12db5', '{"fingerprint":"eab160c72b91b6b08ae29fab6ccd6a65d968dd4dff75d5dcd9efd1c212240d37","draftId":"8e2997cf-b87f-4fe6-b7f3-f6db05e12db5","version":1,"place":{"owner":"me@example.test","destination":"/home/me/notes","workDate":"2026-06-10","timezone":"Asia/Seoul"},"label":"/home/me/notes","selectedIds":[],"items":[{"key":"log","title":"2026-06-10.md","body":"## Work log, 2026-06-10\n\n2 commits in api, and 1 note: PAY-12 Queue failed deliveries; 결제 재시도 🚀; Reviewed \"billing\" \\\\ \\<b>twice\\</b>.\n\n### [api](https://git.example.test/api-remote)\n\n- PAY-12 Queue failed deliveries\n- 결제 재시도 🚀\n- Reviewed \"billing\" \\\\ \\<b>twice\\</b>\n\n### Next\n\n- [ ] Write the runbook","payload":{"markdown":"## Work log, 2026-06-10\n\n2 commits in api, and 1 note: PAY-12 Queue failed deliveries; 결제 재시도 🚀; Reviewed \"billing\" \\\\ \\<b>twice\\</b>.\n\n### [api](https://git.example.test/api-remote)\n\n- PAY-12 Queue failed deliveries\n- 결제 재시도 🚀\n- Reviewed \"billing\" \\\\ \\<b>twice\\</b>\n\n### Next\n\n- [ ] Write the runbook"},"itemKey":"log","revision":"f6159216320278b0cedf19209c3b0e1f","generation":0,"isAskedFor":true,"action":"create"}]}', '2026-12-26T10:08:51.060Z');
INSERT INTO public.preferences VALUES ('me@example.test', 'depth', 'deep');
INSERT INTO public.reminders VALUES ('me@example.test', 'stored', 'tgnnrsxqbh', '2026-12-26T10:09:12.941Z');
INSERT INTO public.reminders VALUES ('me@example.test', 'stored', 'tf1044zhrs', '2026-12-26T10:09:12.941Z');
INSERT INTO public.reminders VALUES ('me@example.test', 'stored', 't1exe43mrj', '2026-12-26T10:09:12.941Z');
INSERT INTO public.reminders VALUES ('me@example.test', 'stored', 'bwhrbdp1jj', '2026-12-26T10:09:12.941Z');
INSERT INTO public.repositories VALUES ('2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2', 'api', 'https://git.example.test/api-remote');
INSERT INTO public.repository_aliases VALUES ('remote', 'git.example.test/api-remote', '2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2');
INSERT INTO public.repository_aliases VALUES ('root', 'd5d03f898e6d694980227cb73f9ffe2c740f6847', '2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2');
INSERT INTO public.repository_readers VALUES ('me@example.test', 'd4767eab-6546-44bc-bd21-3d0de13c7c2f', '2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2');
INSERT INTO public.work_counts VALUES ('wj5d4x72k9', 'workflow', 'active', '2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2', 1);
INSERT INTO public.work_counts VALUES ('wy08rsrqn4', 'workflow', 'active', '2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2', 1);
INSERT INTO public.work_counts VALUES ('wy08rsrqn4', 'decision', 'active', '2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2', 1);
INSERT INTO public.work_counts VALUES ('wy08rsrqn4', 'decision', 'superseded', '2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2', 1);
INSERT INTO public.work_counts VALUES ('wy08rsrqn4', 'task', 'completed', '2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2', 1);
INSERT INTO public.work_counts VALUES ('wy08rsrqn4', 'task', 'blocked', '2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2', 1);
INSERT INTO public.work_counts VALUES ('wy08rsrqn4', 'blocker', 'open', '2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2', 1);
INSERT INTO public.work_counts VALUES ('wy08rsrqn4', 'task', 'pending', '2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2', 2);
INSERT INTO public.work_events VALUES ('2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2', '2026-12-26T10:08:53.870Z', 'me@example.test', 'wy08rsrqn4', 'created', '2026-12-26T10:08:53.870Z');
INSERT INTO public.work_events VALUES ('2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2', '2026-12-26T10:08:53.898Z', 'me@example.test', 't1exe43mrj', 'created', '2026-12-26T10:08:53.898Z');
INSERT INTO public.work_events VALUES ('2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2', '2026-12-26T10:09:00.352Z', 'me@example.test', 'wj5d4x72k9', 'created', '2026-12-26T10:09:00.352Z');
INSERT INTO public.work_events VALUES ('2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2', '2026-12-26T10:09:01.207Z', 'me@example.test', 'td39zvp4w0', 'created', '2026-12-26T10:09:01.207Z');
INSERT INTO public.work_events VALUES ('2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2', '2026-12-26T10:09:01.882Z', 'me@example.test', 'td39zvp4w0', 'in_progress', '2026-12-26T10:09:01.882Z');
INSERT INTO public.work_events VALUES ('2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2', '2026-12-26T10:09:02.411Z', 'me@example.test', 'td39zvp4w0', 'completed', '2026-12-26T10:09:02.411Z');
INSERT INTO public.work_events VALUES ('2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2', '2026-12-26T10:09:03.283Z', 'me@example.test', 'tgnnrsxqbh', 'created', '2026-12-26T10:09:03.283Z');
INSERT INTO public.work_events VALUES ('2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2', '2026-12-26T10:09:03.736Z', 'me@example.test', 'tf1044zhrs', 'created', '2026-12-26T10:09:03.736Z');
INSERT INTO public.work_events VALUES ('2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2', '2026-12-26T10:09:04.282Z', 'me@example.test', 'bwhrbdp1jj', 'created', '2026-12-26T10:09:04.282Z');
INSERT INTO public.work_events VALUES ('2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2', '2026-12-26T10:09:04.283Z', 'me@example.test', 'tgnnrsxqbh', 'blocked', '2026-12-26T10:09:04.282Z');
INSERT INTO public.work_events VALUES ('2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2', '2026-12-26T10:09:04.816Z', 'me@example.test', 'dfzp25y1vx', 'created', '2026-12-26T10:09:04.816Z');
INSERT INTO public.work_events VALUES ('2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2', '2026-12-26T10:09:05.263Z', 'me@example.test', 'dfzp25y1vx', 'superseded', '2026-12-26T10:09:05.263Z');
INSERT INTO public.work_events VALUES ('2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2', '2026-12-26T10:09:05.264Z', 'me@example.test', 'dbskbtm4hq', 'created', '2026-12-26T10:09:05.263Z');
INSERT INTO public.work_events VALUES ('2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2', '2026-12-26T10:09:06.793Z', 'me@example.test', 'dbskbtm4hq', 'updated', '2026-12-26T10:09:06.793Z');
INSERT INTO public.work_events VALUES ('2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2', '2026-12-26T10:09:06.794Z', 'me@example.test', 'dfzp25y1vx', 'updated', '2026-12-26T10:09:06.793Z');
INSERT INTO public.work_items VALUES ('wj5d4x72k9', 'workflow', 'me@example.test', '2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2', 'wj5d4x72k9', NULL, 'active', 30, '2026-12-26T10:09:00.352Z', NULL, NULL, '{"id":"wj5d4x72k9","repositoryId":"2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2","workflowId":"wj5d4x72k9","createdBy":"me@example.test","createdAt":"2026-12-26T10:09:00.352Z","updatedAt":"2026-12-26T10:09:00.352Z","kind":"workflow","name":"Payments","status":"active","isDefault":false,"gitBranchPattern":"feature/pay-*"}');
INSERT INTO public.work_items VALUES ('wy08rsrqn4', 'workflow', 'me@example.test', '2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2', 'wy08rsrqn4', NULL, 'active', 30, '2026-12-26T10:08:53.870Z', NULL, NULL, '{"id":"wy08rsrqn4","repositoryId":"2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2","workflowId":"wy08rsrqn4","createdBy":"me@example.test","createdAt":"2026-12-26T10:08:53.870Z","updatedAt":"2026-12-26T10:08:53.870Z","kind":"workflow","name":"General","status":"active","isDefault":true}');
INSERT INTO public.work_items VALUES ('dbskbtm4hq', 'decision', 'me@example.test', '2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2', 'wy08rsrqn4', NULL, 'active', 20, '9942-01-06T13:50:54.737Z', NULL, '2026-12-26T10:09:06.793Z', '{"id":"dbskbtm4hq","repositoryId":"2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2","workflowId":"wy08rsrqn4","createdBy":"me@example.test","createdAt":"2026-12-26T10:09:05.263Z","updatedAt":"2026-12-26T10:09:06.793Z","kind":"decision","title":"재시도는 큐로","decision":"Store tokens, not card numbers","status":"active","alternativesConsidered":[{"option":"A vault","rejectedBecause":"Audits"}],"filesAffected":["app.js"],"tags":["payments"],"reversibility":"reversible","confidence":"medium","commits":[{"sha":"a3eb87287eb2286b2c26c190bdd04435fd204b65","authoredAt":"2026-12-26T10:09:06.000Z","subject":"Store card tokens","parents":["b559f1536eb1aac8099051386cd70f318b82be9c"]}],"rationale":"Audits are costly","supersedes":"dfzp25y1vx"}');
INSERT INTO public.work_items VALUES ('dfzp25y1vx', 'decision', 'me@example.test', '2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2', 'wy08rsrqn4', NULL, 'superseded', 99, '9942-01-06T13:50:55.184Z', NULL, '2026-12-26T10:09:06.793Z', '{"id":"dfzp25y1vx","repositoryId":"2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2","workflowId":"wy08rsrqn4","createdBy":"me@example.test","createdAt":"2026-12-26T10:09:04.816Z","updatedAt":"2026-12-26T10:09:06.793Z","kind":"decision","title":"Own vault","decision":"Build one","status":"superseded","alternativesConsidered":[],"filesAffected":[],"tags":[],"reversibility":"reversible","confidence":"medium","commits":[{"sha":"a3eb87287eb2286b2c26c190bdd04435fd204b65","authoredAt":"2026-12-26T10:09:06.000Z","subject":"Store card tokens","parents":["b559f1536eb1aac8099051386cd70f318b82be9c"]}],"supersededBy":"dbskbtm4hq"}');
INSERT INTO public.work_items VALUES ('t1exe43mrj', 'task', 'me@example.test', '2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2', 'wy08rsrqn4', NULL, 'pending', 12, '2026-12-26T10:08:53.898Z', NULL, NULL, '{"id":"t1exe43mrj","repositoryId":"2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2","workflowId":"wy08rsrqn4","createdBy":"me@example.test","createdAt":"2026-12-26T10:08:53.898Z","updatedAt":"2026-12-26T10:08:53.898Z","kind":"task","title":"Write the runbook","status":"pending","priority":"medium","dependsOn":[],"workedSeconds":0,"origin":{"draftId":"8e2997cf-b87f-4fe6-b7f3-f6db05e12db5","actionId":"38ce83076f78"}}');
INSERT INTO public.work_items VALUES ('td39zvp4w0', 'task', 'me@example.test', '2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2', 'wy08rsrqn4', NULL, 'completed', 99, '9942-01-06T13:50:57.589Z', 1.3333334, '2026-12-26T10:09:02.411Z', '{"id":"td39zvp4w0","repositoryId":"2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2","workflowId":"wy08rsrqn4","createdBy":"me@example.test","createdAt":"2026-12-26T10:09:01.207Z","updatedAt":"2026-12-26T10:09:02.411Z","kind":"task","title":"Retry webhooks","status":"completed","priority":"medium","dependsOn":[],"workedSeconds":1,"estimatedMinutes":90,"claimedBy":"me@example.test","startedAt":"2026-12-26T10:09:01.882Z","startCommit":"b559f1536eb1aac8099051386cd70f318b82be9c","worktreeId":"e11c278e07fd","completedAt":"2026-12-26T10:09:02.411Z","actualMinutes":120,"completionNotes":"With back-off"}');
INSERT INTO public.work_items VALUES ('tgnnrsxqbh', 'task', 'me@example.test', '2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2', 'wy08rsrqn4', NULL, 'blocked', 12, '2026-12-26T10:09:03.283Z', NULL, NULL, '{"id":"tgnnrsxqbh","repositoryId":"2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2","workflowId":"wy08rsrqn4","createdBy":"me@example.test","createdAt":"2026-12-26T10:09:03.283Z","updatedAt":"2026-12-26T10:09:04.282Z","kind":"task","title":"Take cards","status":"blocked","priority":"medium","dependsOn":["td39zvp4w0"],"workedSeconds":0,"resumesAs":"pending"}');
INSERT INTO public.work_items VALUES ('bwhrbdp1jj', 'blocker', 'me@example.test', '2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2', 'wy08rsrqn4', 'tgnnrsxqbh', 'open', 1, '2026-12-26T10:09:04.282Z', NULL, NULL, '{"id":"bwhrbdp1jj","repositoryId":"2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2","workflowId":"wy08rsrqn4","createdBy":"me@example.test","createdAt":"2026-12-26T10:09:04.282Z","updatedAt":"2026-12-26T10:09:04.282Z","kind":"blocker","title":"No sandbox key","status":"open","blockerType":"external","taskId":"tgnnrsxqbh"}');
INSERT INTO public.work_items VALUES ('tf1044zhrs', 'task', 'me@example.test', '2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2', 'wy08rsrqn4', 'tgnnrsxqbh', 'pending', 11, '2026-12-26T10:09:03.736Z', NULL, NULL, '{"id":"tf1044zhrs","repositoryId":"2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2","workflowId":"wy08rsrqn4","createdBy":"me@example.test","createdAt":"2026-12-26T10:09:03.736Z","updatedAt":"2026-12-26T10:09:03.736Z","kind":"task","title":"Visa","status":"pending","priority":"high","dependsOn":[],"workedSeconds":0,"parentTaskId":"tgnnrsxqbh"}');
INSERT INTO public.work_links VALUES ('dbskbtm4hq', 'file', 'app.js');
INSERT INTO public.work_links VALUES ('dbskbtm4hq', 'tag', 'payments');
INSERT INTO public.work_links VALUES ('t1exe43mrj', 'action', '38ce83076f78');
INSERT INTO public.work_links VALUES ('tgnnrsxqbh', 'needs', 'td39zvp4w0');
INSERT INTO public.work_search VALUES ('wj5d4x72k9', '''payment'':1A');
INSERT INTO public.work_search VALUES ('wy08rsrqn4', '''gener'':1A');
INSERT INTO public.work_search VALUES ('dbskbtm4hq', '''a'':18C ''app'':13B ''ar'':16C ''audit'':15C,20C ''card'':10B ''costli'':17C ''js'':14B ''not'':9B ''number'':11B ''payment'':12B ''store'':7B ''token'':8B ''vault'':19C ''는'':4A ''도는'':3A ''로'':6A ''시도'':2A ''재시'':1A ''큐로'':5A');
INSERT INTO public.work_search VALUES ('dfzp25y1vx', '''build'':3B ''on'':4B ''own'':1A ''vault'':2A');
INSERT INTO public.work_search VALUES ('t1exe43mrj', '''runbook'':3A ''the'':2A ''write'':1A');
INSERT INTO public.work_search VALUES ('td39zvp4w0', '''back'':4C ''off'':5C ''retri'':1A ''webhook'':2A ''with'':3C');
INSERT INTO public.work_search VALUES ('tgnnrsxqbh', '''card'':2A ''take'':1A');
INSERT INTO public.work_search VALUES ('bwhrbdp1jj', '''kei'':3A ''no'':1A ''sandbox'':2A');
INSERT INTO public.work_search VALUES ('tf1044zhrs', '''visa'':1A');
ALTER TABLE ONLY public.annotations
    ADD CONSTRAINT annotations_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.challenges
    ADD CONSTRAINT challenges_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.consents
    ADD CONSTRAINT consents_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.deliveries
    ADD CONSTRAINT deliveries_pkey PRIMARY KEY (owner, destination, work_date, timezone, item_key);
ALTER TABLE ONLY public.draft_versions
    ADD CONSTRAINT draft_versions_pkey PRIMARY KEY (draft_id, version);
ALTER TABLE ONLY public.drafts
    ADD CONSTRAINT drafts_owner_work_date_timezone_key UNIQUE (owner, work_date, timezone);
ALTER TABLE ONLY public.drafts
    ADD CONSTRAINT drafts_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.evidence
    ADD CONSTRAINT evidence_pkey PRIMARY KEY (owner, id);
ALTER TABLE ONLY public.migrations
    ADD CONSTRAINT migrations_pkey PRIMARY KEY (version);
ALTER TABLE ONLY public.owners
    ADD CONSTRAINT owners_pkey PRIMARY KEY (owner);
ALTER TABLE ONLY public.plans
    ADD CONSTRAINT plans_pkey PRIMARY KEY (owner, fingerprint);
ALTER TABLE ONLY public.preferences
    ADD CONSTRAINT preferences_pkey PRIMARY KEY (owner, name);
ALTER TABLE ONLY public.reminders
    ADD CONSTRAINT reminders_pkey PRIMARY KEY (owner, session_id, item_id);
ALTER TABLE ONLY public.repositories
    ADD CONSTRAINT repositories_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.repository_aliases
    ADD CONSTRAINT repository_aliases_pkey PRIMARY KEY (kind, value, repository_id);
ALTER TABLE ONLY public.repository_locations
    ADD CONSTRAINT repository_locations_pkey PRIMARY KEY (machine_id, git_directory);
ALTER TABLE ONLY public.repository_readers
    ADD CONSTRAINT repository_readers_pkey PRIMARY KEY (owner, machine_id, repository_id);
ALTER TABLE ONLY public.work_counts
    ADD CONSTRAINT work_counts_pkey PRIMARY KEY (workflow_id, kind, status);
ALTER TABLE ONLY public.work_events
    ADD CONSTRAINT work_events_pkey PRIMARY KEY (repository_id, sequence);
ALTER TABLE ONLY public.work_items
    ADD CONSTRAINT work_items_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.work_links
    ADD CONSTRAINT work_links_pkey PRIMARY KEY (item_id, kind, value);
ALTER TABLE ONLY public.work_search
    ADD CONSTRAINT work_search_pkey PRIMARY KEY (item_id);
CREATE INDEX aliases_by_repository ON public.repository_aliases USING btree (repository_id);
CREATE INDEX annotations_by_commit ON public.annotations USING btree (sha);
CREATE INDEX annotations_by_time ON public.annotations USING btree (created_at);
CREATE INDEX consents_by_subject ON public.consents USING btree (owner, subject);
CREATE INDEX counts_by_repository ON public.work_counts USING btree (repository_id);
CREATE INDEX deliveries_by_draft ON public.deliveries USING btree (draft_id);
CREATE INDEX events_by_time ON public.work_events USING btree (owner, occurred_at);
CREATE INDEX evidence_by_date ON public.evidence USING btree (owner, kind, work_date);
CREATE INDEX evidence_by_time ON public.evidence USING btree (owner, kind, repository_id, occurred_at);
CREATE INDEX links_by_value ON public.work_links USING btree (kind, value);
CREATE INDEX work_by_age ON public.work_items USING btree (owner, erasable_since) WHERE (erasable_since IS NOT NULL);
CREATE INDEX work_by_repository ON public.work_items USING btree (repository_id, kind, status, urgency, place);
CREATE INDEX work_by_task ON public.work_items USING btree (task_id) WHERE (task_id IS NOT NULL);
CREATE INDEX work_by_terms ON public.work_search USING gin (terms) WITH (fastupdate=off);
CREATE INDEX work_by_workflow ON public.work_items USING btree (workflow_id, kind, status, urgency, place);
CREATE TRIGGER claim_owner BEFORE INSERT ON public.challenges FOR EACH ROW EXECUTE FUNCTION public.claim_owner();
CREATE TRIGGER claim_owner BEFORE INSERT ON public.consents FOR EACH ROW EXECUTE FUNCTION public.claim_owner();
CREATE TRIGGER claim_owner BEFORE INSERT ON public.deliveries FOR EACH ROW EXECUTE FUNCTION public.claim_owner();
CREATE TRIGGER claim_owner BEFORE INSERT ON public.drafts FOR EACH ROW EXECUTE FUNCTION public.claim_owner();
CREATE TRIGGER claim_owner BEFORE INSERT ON public.evidence FOR EACH ROW EXECUTE FUNCTION public.claim_owner();
CREATE TRIGGER claim_owner BEFORE INSERT ON public.plans FOR EACH ROW EXECUTE FUNCTION public.claim_owner();
CREATE TRIGGER claim_owner BEFORE INSERT ON public.preferences FOR EACH ROW EXECUTE FUNCTION public.claim_owner();
CREATE TRIGGER claim_owner BEFORE INSERT ON public.reminders FOR EACH ROW EXECUTE FUNCTION public.claim_owner();
CREATE TRIGGER claim_owner BEFORE INSERT ON public.repository_readers FOR EACH ROW EXECUTE FUNCTION public.claim_owner();
CREATE TRIGGER refuse_older_client BEFORE INSERT OR DELETE OR UPDATE ON public.annotations FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_older_client();
CREATE TRIGGER refuse_older_client BEFORE INSERT OR DELETE OR UPDATE ON public.challenges FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_older_client();
CREATE TRIGGER refuse_older_client BEFORE INSERT OR DELETE OR UPDATE ON public.consents FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_older_client();
CREATE TRIGGER refuse_older_client BEFORE INSERT OR DELETE OR UPDATE ON public.deliveries FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_older_client();
CREATE TRIGGER refuse_older_client BEFORE INSERT OR DELETE OR UPDATE ON public.draft_versions FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_older_client();
CREATE TRIGGER refuse_older_client BEFORE INSERT OR DELETE OR UPDATE ON public.drafts FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_older_client();
CREATE TRIGGER refuse_older_client BEFORE INSERT OR DELETE OR UPDATE ON public.evidence FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_older_client();
CREATE TRIGGER refuse_older_client BEFORE INSERT OR DELETE OR UPDATE ON public.plans FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_older_client();
CREATE TRIGGER refuse_older_client BEFORE INSERT OR DELETE OR UPDATE ON public.preferences FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_older_client();
CREATE TRIGGER refuse_older_client BEFORE INSERT OR DELETE OR UPDATE ON public.reminders FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_older_client();
CREATE TRIGGER refuse_older_client BEFORE INSERT OR DELETE OR UPDATE ON public.repositories FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_older_client();
CREATE TRIGGER refuse_older_client BEFORE INSERT OR DELETE OR UPDATE ON public.repository_aliases FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_older_client();
CREATE TRIGGER refuse_older_client BEFORE INSERT OR DELETE OR UPDATE ON public.repository_readers FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_older_client();
CREATE TRIGGER refuse_older_client BEFORE INSERT OR DELETE OR UPDATE ON public.work_counts FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_older_client();
CREATE TRIGGER refuse_older_client BEFORE INSERT OR DELETE OR UPDATE ON public.work_events FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_older_client();
CREATE TRIGGER refuse_older_client BEFORE INSERT OR DELETE OR UPDATE ON public.work_items FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_older_client();
CREATE TRIGGER refuse_older_client BEFORE INSERT OR DELETE OR UPDATE ON public.work_links FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_older_client();
CREATE TRIGGER refuse_older_client BEFORE INSERT OR DELETE OR UPDATE ON public.work_search FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_older_client();
ALTER TABLE ONLY public.annotations
    ADD CONSTRAINT annotations_repository_id_fkey FOREIGN KEY (repository_id) REFERENCES public.repositories(id);
ALTER TABLE ONLY public.deliveries
    ADD CONSTRAINT deliveries_draft_id_fkey FOREIGN KEY (draft_id) REFERENCES public.drafts(id);
ALTER TABLE ONLY public.draft_versions
    ADD CONSTRAINT draft_versions_draft_id_fkey FOREIGN KEY (draft_id) REFERENCES public.drafts(id);
ALTER TABLE ONLY public.evidence
    ADD CONSTRAINT evidence_repository_id_fkey FOREIGN KEY (repository_id) REFERENCES public.repositories(id);
ALTER TABLE ONLY public.plans
    ADD CONSTRAINT plans_draft_id_fkey FOREIGN KEY (draft_id) REFERENCES public.drafts(id);
ALTER TABLE ONLY public.repository_aliases
    ADD CONSTRAINT repository_aliases_repository_id_fkey FOREIGN KEY (repository_id) REFERENCES public.repositories(id);
ALTER TABLE ONLY public.repository_locations
    ADD CONSTRAINT repository_locations_repository_id_fkey FOREIGN KEY (repository_id) REFERENCES public.repositories(id);
ALTER TABLE ONLY public.repository_readers
    ADD CONSTRAINT repository_readers_repository_id_fkey FOREIGN KEY (repository_id) REFERENCES public.repositories(id);
ALTER TABLE ONLY public.work_counts
    ADD CONSTRAINT work_counts_repository_id_fkey FOREIGN KEY (repository_id) REFERENCES public.repositories(id);
ALTER TABLE ONLY public.work_counts
    ADD CONSTRAINT work_counts_workflow_id_fkey FOREIGN KEY (workflow_id) REFERENCES public.work_items(id);
ALTER TABLE ONLY public.work_events
    ADD CONSTRAINT work_events_repository_id_fkey FOREIGN KEY (repository_id) REFERENCES public.repositories(id);
ALTER TABLE ONLY public.work_items
    ADD CONSTRAINT work_items_repository_id_fkey FOREIGN KEY (repository_id) REFERENCES public.repositories(id);
ALTER TABLE ONLY public.work_items
    ADD CONSTRAINT work_items_task_id_fkey FOREIGN KEY (task_id) REFERENCES public.work_items(id);
ALTER TABLE ONLY public.work_items
    ADD CONSTRAINT work_items_workflow_id_fkey FOREIGN KEY (workflow_id) REFERENCES public.work_items(id);
ALTER TABLE ONLY public.work_links
    ADD CONSTRAINT work_links_item_id_fkey FOREIGN KEY (item_id) REFERENCES public.work_items(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.work_search
    ADD CONSTRAINT work_search_item_id_fkey FOREIGN KEY (item_id) REFERENCES public.work_items(id) ON DELETE CASCADE;
ALTER TABLE public.challenges ENABLE ROW LEVEL SECURITY;
CREATE POLICY claiming ON public.owners FOR INSERT WITH CHECK ((role = CURRENT_USER));
ALTER TABLE public.consents ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.deliveries ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.draft_versions ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.drafts ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.evidence ENABLE ROW LEVEL SECURITY;
CREATE POLICY own_rows ON public.challenges USING (public.owns(owner));
CREATE POLICY own_rows ON public.consents USING (public.owns(owner));
CREATE POLICY own_rows ON public.deliveries USING (public.owns(owner));
CREATE POLICY own_rows ON public.draft_versions USING ((EXISTS ( SELECT
   FROM public.drafts
  WHERE (drafts.id = draft_versions.draft_id))));
CREATE POLICY own_rows ON public.drafts USING (public.owns(owner));
CREATE POLICY own_rows ON public.evidence USING (public.owns(owner));
CREATE POLICY own_rows ON public.plans USING (public.owns(owner));
CREATE POLICY own_rows ON public.preferences USING (public.owns(owner));
CREATE POLICY own_rows ON public.reminders USING (public.owns(owner));
CREATE POLICY own_rows ON public.repository_readers USING (public.owns(owner));
ALTER TABLE public.owners ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.plans ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.preferences ENABLE ROW LEVEL SECURITY;
CREATE POLICY reading ON public.owners FOR SELECT USING (true);
ALTER TABLE public.reminders ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.repository_readers ENABLE ROW LEVEL SECURITY;
