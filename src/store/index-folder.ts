/**
 * The files of one checkout's index. A full build is written as a draft and renamed to a name never used before, so
 * no process sees half of one, and no file is replaced while another process has it open.
 */
import { createHash } from "node:crypto";
import { closeSync, fsyncSync, mkdirSync, openSync, readdirSync, renameSync, rmSync } from "node:fs";
import path from "node:path";
import { codeOf } from "../model/errors.ts";
import { INDEX_VERSION } from "./index-version.ts";
import { acquireWriteLock } from "./write-lock.ts";

const INDEX_NAME = /^index-(\d+)-([^.]+)\.db(-wal|-shm|-journal)?$/;

interface IndexFile {
  readonly file: string;
  readonly serial: number;
  readonly version: string;
  readonly isSidecar: boolean;
}

export class IndexFolder {
  readonly path: string;
  readonly draft: string;

  constructor(home: string, root: string) {
    const name = path.basename(root).replace(/[^\w-]+/g, "_");
    const hash = createHash("sha256").update(root).digest("hex");
    this.path = path.join(home, "indexes", `${name.slice(0, 40)}-${hash.slice(0, 16)}`);
    this.draft = path.join(this.path, "draft.db");
  }

  /** The last whole index that this version can read. */
  current(): string | undefined {
    return this.files().find(({ version, isSidecar }) => version === INDEX_VERSION && !isSidecar)?.file;
  }

  /** The last whole index of any version. */
  newest(): string | undefined {
    return this.files().find(({ isSidecar }) => !isSidecar)?.file;
  }

  lock(onWait: () => void): Promise<() => void> {
    mkdirSync(this.path, { recursive: true, mode: 0o700 });
    return acquireWriteLock(path.join(this.path, "write.lock"), onWait);
  }

  /** Needs the lock. */
  discardDraft(): void {
    for (const suffix of ["", "-wal", "-shm", "-journal"]) rmSync(this.draft + suffix, { force: true });
  }

  /** Needs the lock, and the draft closed. */
  publishDraft(): void {
    const descriptor = openSync(this.draft, "r+");
    try {
      fsyncSync(descriptor);
    } finally {
      closeSync(descriptor);
    }
    const older = this.files();
    const serial = Math.max(Date.now(), (older[0]?.serial ?? 0) + 1);
    renameSync(this.draft, path.join(this.path, `index-${serial}-${INDEX_VERSION}.db`));

    // A server of the previous version may still run. If each deleted the other's index, both would rebuild forever.
    const kept = older.find(({ version }) => version !== INDEX_VERSION)?.serial;
    for (const { file } of older.filter((other) => other.serial !== kept)) {
      try {
        rmSync(file, { force: true });
      } catch {
        // Windows keeps a file that is open. The next full build tries again.
      }
    }
  }

  /** Newest first. */
  private files(): IndexFile[] {
    let names: string[];
    try {
      names = readdirSync(this.path);
    } catch (error) {
      if (codeOf(error) === "ENOENT") return [];
      throw error;
    }
    return names
      .flatMap((name) => {
        const [, serial, version, sidecar] = INDEX_NAME.exec(name) ?? [];
        if (!version) return [];
        return { file: path.join(this.path, name), serial: Number(serial), version, isSidecar: sidecar !== undefined };
      })
      .sort((a, b) => b.serial - a.serial);
  }
}
