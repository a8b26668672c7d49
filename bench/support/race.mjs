/** The race for claims that the benchmark and a test share. */
import { randomFrom } from "./measure.mjs";

export const FILES = {
  "src/a/cart.ts": "export class Cart {\n  total() {\n    return 1;\n  }\n}\n",
  "src/ab/tax.ts": "export function tax() {\n  return 2;\n}\n",
};

/** Within a group, each spelling is, holds or lies inside every other. No two groups share anything. */
const groupsIn = (roots) => [
  [
    ...["src/a", "./src/a/", "src\\a\\cart.ts", "shop:file:src/a/cart.ts", "Cart", "src/a/cart.ts::Cart#"],
    ...["Cart.total", "src/a/cart.ts::Cart#total()", "src/a/cart.ts:3", "shop:cart.ts:total:2"],
    ...roots.flatMap((root) => [`${root}/src/a`, `${root}/src/a/cart.ts`, `${root}/src/a/cart.ts:3`]),
  ],
  ["src/ab", "src/ab/new.ts", "./src/ab/new.ts::draft()", ...roots.map((root) => `${root}/src/ab/new.ts`)],
];

/**
 * A server's `call` gives a tool's data, and `rootsOf` its index gives the worktrees on its host. A fault is a target
 * without exactly one holder, on whom all answers agree.
 */
export async function race(servers, rootsOf, rounds) {
  const random = randomFrom(8);
  const shuffled = (list) =>
    list
      .map((item) => [random(), item])
      .sort(([a], [b]) => a - b)
      .map(([, item]) => item);
  const spellings = servers.map((_, at) => groupsIn(rootsOf(at)));
  const groups = spellings[0].map((_, index) => spellings.flatMap((own) => own[index]));
  const result = { contests: 0, faults: [], winners: new Set(), times: [] };
  const claim = async ({ server, group, targetId }) => {
    const began = performance.now();
    const data = await server.call("agent_claim", { targetId, intent: "race" });
    result.times.push(performance.now() - began);
    return { server, group, targetId, ...data };
  };
  for (let round = 0; round < rounds; round++) {
    const entries = servers.flatMap((server, at) =>
      groups.map((group, index) => ({ server, group, targetId: shuffled(spellings[at][index])[0] })),
    );
    const answers = await Promise.all(shuffled(entries).map(claim));
    const granted = answers.filter(({ status }) => status === "ok");
    const { activeClaims } = await servers[round % servers.length].call("coordination_overview", { profile: "debug" });
    for (const group of groups) {
      const own = answers.filter((answer) => answer.group === group);
      const holders = granted.filter((answer) => answer.group === group);
      const stored = activeClaims.filter(({ targetId }) => group.includes(targetId));
      const named = new Set([...own.map((it) => it.conflict?.claimId ?? it.claimId), ...stored.map(({ id }) => id)]);
      result.contests++;
      if (holders.length === 1 && stored.length === 1 && named.size === 1) result.winners.add(holders[0].agentId);
      else result.faults.push(`Round ${round}: held as ${holders.map(({ targetId }) => targetId).join(", ")}`);
    }
    await Promise.all(granted.map(({ server, claimId }) => server.call("agent_release", { claimId })));
  }
  return result;
}
