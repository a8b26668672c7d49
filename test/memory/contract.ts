/** What every back end of the memory port must do. */
import { expect, onTestFinished, test } from "vitest";
import { EpisodeVectorFile } from "../../src/store/memory/vector-file.ts";
import { claim, feature, task } from "./records.ts";

export const indexed = (id, content, more = {}, keys = []) => ({
  episode: { id, content, type: "OBSERVATION", timestamp: 1, agentId: "a", sensitive: false, ...more },
  terms: content,
  keys,
});

export const using = (memory) => ({
  memory,
  write: (changes) => memory.change([], () => ({ changes, result: undefined })),
  ids: async (filter = {}, limit = 100, order = undefined) =>
    (await memory.episodes(filter, limit, order)).map(({ episode }) => episode.id),
});

const idsOf = (records) => records.map(({ id }) => id);

/**
 * `create` makes a new repository, and gives `open` for one more connection to its memory, its `vectorsFile`, and
 * `upgrade`, which does to it what a newer release would.
 */
export function memoryContract(create) {
  const open = () => using(create().open());

  test("a memory that nobody wrote to is empty, whatever another holds", async () => {
    await open().write({
      addEpisodes: [indexed("e1", "word", {}, ["k"])],
      tasks: [task("t")],
      claims: [claim("c", "a", "x")],
    });
    const { memory, write, ids } = open();
    const all = async () => [
      ...[await ids(), await ids({ ids: ["e1"] }), await ids({ keys: ["k"] }), await ids({ sequences: [1] })],
      ...[await memory.episodeSequences({}, "word"), await memory.episodeKeys([""]), await memory.claims({ id: "c" })],
      ...Object.values(await memory.board(["tasks", "claims"])),
    ];
    expect([await all(), await memory.revision()]).toEqual([Array(9).fill([]), 0]);
    await write({});
    expect([await all(), await memory.revision(), await memory.countEpisodes({})]).toEqual([Array(9).fill([]), 0, 0]);
  });

  test("episodes are filtered, ordered and added once, and sensitive ones stay out", async () => {
    const { memory, write, ids } = open();
    const addEpisodes = [
      indexed("e1", "retries failed", { timestamp: 5, taskId: "t" }, ["a.ts", "b.ts", "a.ts"]),
      indexed("e2", "a\0b \ud800 retry", { timestamp: 3, type: "DECISION", agentId: "b" }),
      indexed("e3", "retry secret", { sensitive: true }, ["a.ts"]),
      indexed("e4", "later", { timestamp: 3 }),
      indexed("e1", "a twin"),
    ];
    expect((await write({ addEpisodes })).added).toEqual(["e1", "e2", "e3", "e4"]);
    expect((await write({ addEpisodes })).added).toEqual([]);
    expect(await memory.revision()).toBe(1);
    for (const [filter, expected] of [
      [{}, ["e1", "e4", "e2"]],
      [{ keys: ["a.ts", "b.ts"] }, ["e1"]],
      [{ keys: ["a.ts"], includeSensitive: true }, ["e1", "e3"]],
      [{ types: ["DECISION"], agentId: "b" }, ["e2"]],
      [{ taskId: "t", since: 5 }, ["e1"]],
      [{ ids: ["e3", "e2", "e2"] }, ["e2"]],
      [{ ids: ["e1", "e2"], sequences: [2, 4] }, ["e2"]],
      [{ sequences: [1, 2, 3], keys: ["a.ts", "b.ts"] }, ["e1"]],
      [{ afterSequence: 2 }, ["e4"]],
      [{ ids: [] }, []],
    ]) {
      const counts = [await memory.countEpisodes(filter), (await memory.episodeSequences(filter)).length];
      expect([filter, await ids(filter), ...counts]).toEqual([filter, expected, expected.length, expected.length]);
    }
    expect(await ids({}, 2, "added")).toEqual(["e1", "e2"]);
    expect(await memory.episodes({ ids: ["e2"] }, 1)).toEqual([{ sequence: 2, episode: addEpisodes[1].episode }]);
  });

  test("a word is found in any inflection, case and accent, and is never syntax", async () => {
    const { memory, write } = open();
    const texts = ["Retries failed", "retrying the café", "unfailing"];
    await write({
      addEpisodes: [...texts.map((text) => indexed(text, text)), indexed("s", "secret retry", { sensitive: true })],
    });
    const found = async (word, filter = {}) => (await memory.episodeSequences(filter, word)).sort();
    const words = ['"', "NOT", "fail", "secret", "retry", "CAFE", "caf"];
    expect(await Promise.all(words.map((word) => found(word)))).toEqual([[], [], [1], [], [1, 2], [2], []]);
    expect(await found("retry", { afterSequence: 1, includeSensitive: true })).toEqual([2, 4]);
  });

  test("keys of any length are listed by prefix, while an episode has them", async () => {
    const { memory, write, ids } = open();
    const [long, longer] = ["a", "b"].map((end) => `long:${"é".repeat(9000)}${end}`);
    const addEpisodes = [
      indexed("e1", "", {}, ["code:a", "code:a/😀", long]),
      indexed("e2", "", { sensitive: true }, ["code:a", "code:b", longer]),
    ];
    await write({ addEpisodes });
    const keys = async (...prefixes) => (await memory.episodeKeys(prefixes)).sort();
    expect(await keys("code:a", "code:", "none")).toEqual(["code:a", "code:a/😀", "code:b"]);
    expect([await keys(longer), await ids({ keys: [long], includeSensitive: true })]).toEqual([[longer], ["e1"]]);
    await write({ forget: { episodes: ["e1"] } });
    expect(await keys("")).toEqual(["code:a", "code:b", longer]);
  });

  test("a replaced episode keeps its sequence, and a forgotten one loses it and its vector", async () => {
    const place = create();
    const { memory, write, ids } = using(place.open());
    await write({ addEpisodes: [indexed("e1", "old", {}, ["old"]), indexed("e2", "gone")] });
    const vectors = new EpisodeVectorFile(place.vectorsFile);
    onTestFinished(() => vectors.close());
    await vectors.save(
      "model",
      [1, 2].map((sequence) => ({ id: `e${sequence}`, sequence, vector: Int8Array.of(1) })),
    );
    await write({ forget: { episodes: ["e2"] } });
    expect((await vectors.after("model", 0, 10)).map(({ sequence }) => sequence)).toEqual([1]);
    await write({ replaceEpisodes: [indexed("e1", "new", {}, ["new"]), indexed("e2", "back")] });
    expect([await ids(), await memory.episodeKeys([""]), await memory.revision()]).toEqual([["e1"], ["new"], 3]);
    await write({ addEpisodes: [indexed("e3", "new")] });
    expect([(await memory.episodeSequences({}, "new")).sort(), await memory.episodeSequences({}, "old")]).toEqual([
      [1, 3],
      [],
    ]);
  });

  test("the board keeps its order through changes, and shows only open claims", async () => {
    const { memory, write } = open();
    const claims = ["z", "a"].map((id) => claim(id, "ann", id));
    await write({ tasks: [task("z"), task("a")], features: [feature("z")], claims });
    await write({ tasks: [task("m"), task("z", { notes: "new" })], claims: [{ ...claims[0], validTo: 2 }] });
    expect(await memory.board(["tasks", "claims", "features"])).toEqual({
      tasks: [task("z", { notes: "new" }), task("a"), task("m")],
      claims: [claims[1]],
      features: [feature("z")],
    });
    expect([idsOf(await memory.claims({})), (await memory.claims({ id: "z" }))[0].validTo]).toEqual([["z", "a"], 2]);
    await write({ forget: { tasks: ["z"] } });
    await write({ forget: { tasks: ["z"] } });
    const { tasks, features } = await memory.board(["tasks", "features"]);
    expect([idsOf(tasks), idsOf(features), await memory.revision()]).toEqual([["a", "m"], ["z"], 3]);
  });

  test("a change that fails half way writes nothing", async () => {
    const { memory, write, ids } = open();
    const changes = { addEpisodes: [indexed("e1", "")], tasks: [task("t")], features: [{ id: "f", size: 1n }] };
    await expect(write(changes)).rejects.toThrow("BigInt");
    expect([await ids(), await memory.board(["tasks"]), await memory.revision()]).toEqual([[], { tasks: [] }, 0]);
  });

  test("changes that meet, from the very first, each see all before them", async () => {
    const place = create();
    const memories = [place.open(), place.open(), place.open()];
    const count = (memory) =>
      memory.change(["tasks"], ({ tasks }) => ({
        changes: { tasks: [task(`t${tasks.length}`)], addEpisodes: [indexed(`e${tasks.length}`, "")] },
        result: tasks.length,
      }));
    const seen = await Promise.all([1, 2, 3, 4].flatMap(() => memories.map(count)));
    expect(seen.map(({ result }) => result).sort((a, b) => a - b)).toEqual([...Array(12).keys()]);
    expect(new Set(await memories[0].episodeSequences({})).size).toBe(12);
  });

  test("a newer format is refused, even by a process that had it open", async () => {
    const place = create();
    const running = using(place.open());
    await running.write({ tasks: [task("t")] });
    const contents = await place.upgrade();
    const before = await contents();
    for (const { write, ids } of [running, using(place.open())]) {
      await expect(write({ tasks: [task("u")] })).rejects.toMatchObject({ code: "MEMORY_TOO_NEW" });
      await expect(ids()).rejects.toMatchObject({ code: "MEMORY_TOO_NEW" });
    }
    expect(await contents()).toEqual(before);
  });
}
