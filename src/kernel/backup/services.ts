import type { ServiceClass } from '../operation.js';
import { BackupStore } from './backup-store.js';
import { Exporter } from './exporter.js';
import { Importer } from './importer.js';
import { SettingsTransfer } from './portable-settings.js';

export const BACKUP_SERVICES: readonly ServiceClass[] = [
  BackupStore,
  Exporter,
  Importer,
  SettingsTransfer,
];
