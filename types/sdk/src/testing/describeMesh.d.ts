import { type Mesh } from './../ports/mesh.js';
import type { Runner } from './suites.js';
/** A fresh network for one test. Joining under a name again, after its mesh has stopped, gives the same peer id. */
export type MeshBed = {
    join(name: string): Mesh | Promise<Mesh>;
    close?(): Promise<void>;
};
/** What every `Mesh` must do. */
export declare function describeMesh({ describe, test }: Runner, name: string, open: () => MeshBed | Promise<MeshBed>): void;
