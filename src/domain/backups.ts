/** Integers are bigints here, since the database tells them from floats. */
export type Properties = Record<string, unknown>;

/** A node of the database as it is, with the relationships that start at it. Ids hold within one backup. */
export interface BackupNode {
  id: number;
  labels: string[];
  properties: Properties;
  links: [type: string, target: number, properties: Properties][];
}

export interface BackupHeader {
  /** The number of the database's last migration. */
  storageFormat: number;
  /** The head of the history that it holds. */
  version: { number: number; commit: string; time: string };
  createdAt: string;
}

export interface BackupSummary extends BackupHeader {
  nodes: number;
  relationships: number;
  sha256: string;
}
