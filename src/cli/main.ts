#!/usr/bin/env node
/** The `lodegraph` command. Each verb imports its code when it runs. */
import { Command, Option } from "commander";
import { LodegraphError, messageOf } from "../model/errors.ts";
import { printFailure } from "./output.ts";

const program = new Command("lodegraph").description("A living graph of a repository's code.");

program
  .command("index")
  .description("build or update a folder's index")
  .argument("[path]", "the folder (default: the current one)")
  .option("--force", "parse and link every file again")
  .option("--json", "print the result as JSON")
  .action(async (folder, options) => (await import("./index-commands.ts")).index(folder, options));

program
  .command("status")
  .description("show what is indexed, and each file that was left out")
  .argument("[path]", "the folder (default: the current one)")
  .action(async (folder) => (await import("./index-commands.ts")).status(folder));

program
  .command("export")
  .description("print every node and edge")
  .argument("[path]", "the folder (default: the current one)")
  .addOption(new Option("--format <format>", "one JSON object a line").choices(["jsonl"]).default("jsonl"))
  .action(async (folder) => (await import("./index-commands.ts")).exportGraph(folder));

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof LodegraphError) printFailure(error.message, error.hint);
  else printFailure(messageOf(error), "Run `lodegraph index --force` to rebuild the index.");
}
