import type { ServiceClass } from '../operation.js';
import { AnnotationStore } from './annotations/annotation-store.js';
import { Annotator } from './annotations/annotator.js';
import { ChangeCheck } from './check/change-check.js';
import { WorkTrees } from './git/work-trees.js';
import { History } from './history.js';
import { Indexes } from './indexing/indexes.js';

export const HISTORY_SERVICES: readonly ServiceClass[] = [
  ...[AnnotationStore, Annotator, ChangeCheck, History, Indexes, WorkTrees],
];
