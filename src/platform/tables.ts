/** The state database as the migrations leave it. Times are ISO 8601 text, and `Json` is text. */
type Json = string;

export interface Tables {
  migrations: { version: number };
  repositories: { id: string; name: string; url: string | null };
  repository_aliases: { kind: string; value: string; repository_id: string };
  repository_locations: {
    machine_id: string;
    git_directory: string;
    path: string;
    repository_id: string;
    registered: number;
    hook_path: string | null;
  };
  evidence: {
    owner: string;
    id: string;
    kind: string;
    repository_id: string | null;
    occurred_at: string;
    work_date: string | null;
    body: Json;
  };
  annotations: {
    id: string;
    owner: string;
    repository_id: string;
    sha: string;
    why: string;
    author: string;
    created_at: string;
  };
  drafts: { id: string; owner: string; work_date: string; timezone: string; created_at: string };
  draft_versions: {
    draft_id: string;
    version: number;
    status: string;
    content: Json;
    source: Json;
    approval: Json | null;
    updated_at: string;
  };
  consents: { id: string; owner: string; subject: string; method: string; granted_at: string };
  challenges: { id: string; owner: string; subject: string; code: string; expires_at: string };
  plans: { owner: string; fingerprint: string; draft_id: string; body: Json; created_at: string };
  deliveries: {
    owner: string;
    destination: string;
    work_date: string;
    timezone: string;
    item_key: string;
    draft_id: string;
    target: string;
    state: string;
    body: Json;
    sequence: number;
    updated_at: string;
  };
}
