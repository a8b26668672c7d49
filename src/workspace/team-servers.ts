/** One process's connection to a team's graph server. The driver loads on first use, so the embedded mode never pays. */
import type { BoltServer } from "../model/team.ts";
import type { Bolt } from "../store/team/bolt.ts";

export class TeamServers {
  private readonly server: BoltServer;
  private opened: Promise<Bolt> | undefined;

  constructor(server: BoltServer) {
    this.server = server;
  }

  bolt(): Promise<Bolt> {
    this.opened ??= import("../store/team/bolt.ts").then(({ Bolt }) => new Bolt(this.server));
    return this.opened;
  }

  async close(): Promise<void> {
    await (await this.opened)?.close();
  }
}
