/** Finds programs. On Windows a `.cmd` needs a shell, so what it would have started is started instead. */
import { accessSync, constants, existsSync, statSync } from "node:fs";
import path from "node:path";
import { realPathOf } from "../../../workspace/locations.ts";
import { namesIn, textAt } from "./files.ts";
import type { Command } from "./runner.ts";

export const IS_WINDOWS = process.platform === "win32";

function isProgram(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}

/** `first` is searched before the PATH. The current folder never is. */
export function findProgram(name: string, first: readonly string[] = []): string | undefined {
  const onPath = (process.env.PATH ?? "").split(path.delimiter).filter((folder) => path.isAbsolute(folder));
  const places = path.isAbsolute(name) ? [name] : [...first, ...onPath].map((folder) => path.join(folder, name));
  const endings = IS_WINDOWS && !/\.(?:exe|com|cmd|bat)$/i.test(name) ? [".exe", ".com", ".cmd", ".bat"] : [""];
  return places.flatMap((place) => endings.map((ending) => place + ending)).find(isProgram);
}

/** A program of the PATH with its first arguments, or why it cannot start. */
export function installed(name: string, folder: string, ...args: string[]): Command | string {
  const program = findProgram(name);
  return program ? startable(program, folder, args) : `${name} is not on the PATH`;
}

export function startable(program: string, folder: string, args: readonly string[]): Command | string {
  if (!/\.(?:cmd|bat)$/i.test(program)) return [program, ...args];
  const direct = behindBatchFile(program, folder);
  return direct ? [...direct, ...args] : `${program} needs a shell; name the program that it starts instead`;
}

function behindBatchFile(batch: string, folder: string): Command | undefined {
  const [bin, name] = [path.dirname(realPathOf(batch) ?? batch), path.parse(batch).name.toLowerCase()];
  const home = path.dirname(bin);
  const java = (jars: string, prefix: string, ...args: string[]): Command | undefined => {
    const jar = namesIn(jars).find((file) => file.startsWith(prefix) && file.endsWith(".jar"));
    const program = findProgram("java", process.env.JAVA_HOME ? [path.join(process.env.JAVA_HOME, "bin")] : []);
    return jar && program ? [program, "-cp", path.join(jars, jar), ...args] : undefined;
  };
  if (name === "gradlew")
    return java(path.join(bin, "gradle/wrapper"), "gradle-wrapper", "org.gradle.wrapper.GradleWrapperMain");
  if (name === "gradle") return java(path.join(home, "lib"), "gradle-launcher", "org.gradle.launcher.GradleMain");
  if (name === "mvn") {
    return java(
      path.join(home, "boot"),
      "plexus-classworlds",
      `-Dclassworlds.conf=${path.join(bin, "m2.conf")}`,
      `-Dmaven.home=${home}`,
      `-Dmaven.multiModuleProjectDirectory=${folder}`,
      "org.codehaus.plexus.classworlds.launcher.Launcher",
    );
  }
  // The shims of npm, pnpm and Yarn name their script, and then pass on `%*`.
  const shimmed = /"%~?dp0%?\\([^"\r\n]+)" +%\*/.exec(textAt(batch))?.[1]?.replaceAll("\\", "/");
  const script = path.join(bin, shimmed ?? `node_modules/npm/bin/${name}-cli.js`);
  if (!existsSync(script)) return undefined;
  return /\.exe$/i.test(script) ? [script] : [process.execPath, script];
}
