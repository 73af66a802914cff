PRAGMA foreign_keys = OFF;
CREATE TABLE repository_locations (
  machine_id text not null,
  git_directory text not null,
  path text not null,
  repository_id text not null,
  registered integer not null,
  hook_path text,
  primary key (machine_id, git_directory)
);
INSERT INTO repository_locations VALUES ('d4767eab-6546-44bc-bd21-3d0de13c7c2f', '/home/me/api/.git', '/home/me/api', '2816a2d33657cdbddcea527acf0273e9d1177d720b7889b72c4586b8690a39a2', 1, '/home/me/api/.git/hooks/pre-push');
