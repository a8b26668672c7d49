import { dotted, textAt } from "./files.ts";
import { python, pythonFolder, usesPytest } from "./python.ts";
import { extended } from "./report.ts";
import type { Runner } from "./runner.ts";

export const unittest: Runner = {
  name: "unittest",
  calledBy: /^python[\d.]* -m unittest(?! discover)/,
  claim(file, root) {
    const folder = pythonFolder(file, root);
    const isPlain = folder && /^(?:import|from) unittest\b/m.test(textAt(file)) && /^class .*Test/m.test(textAt(file));
    return isPlain && !usesPytest(file, { folder, root }) ? folder : undefined;
  },
  start: (place) => python(place, "unittest"),
  args: ({ files }) => [...files],
  env: { PYTHONUNBUFFERED: "1" },
  reader({ files, folder }) {
    const moduleOf = (file: string): string => dotted(folder, file).slice(2, -3).replaceAll("/", ".");
    // By test, since each failing subtest has a section of its own.
    const failures = new Map<string, { name: string; file: string | undefined; message: string }>();
    let [open, ran, skipped, previous]: [string | undefined, number | undefined, number, string] = [
      undefined,
      undefined,
      0,
      "",
    ];
    return {
      line(text) {
        const [, name, id] =
          (/^={70}$/.test(previous) && /^(?:FAIL|ERROR|UNEXPECTED SUCCESS): (\S+) \((.*?)\)/.exec(text)) || [];
        const failure = failures.get(open ?? "");
        previous = text;
        if (name && id) {
          open = id.endsWith(`.${name}`) ? id : `${id}.${name}`;
          const file = files.find((some) => `${id}.`.startsWith(`${moduleOf(some)}.`));
          if (!failures.has(open))
            failures.set(open, { name: file ? open.slice(moduleOf(file).length + 1) : open, file, message: "" });
        } else if (/^Ran \d+ tests? in /.test(text)) [ran, open] = [Number.parseInt(text.slice(4), 10), undefined];
        else if (/^(?:OK|FAILED) \(/.test(text)) skipped = Number(/skipped=(\d+)/.exec(text)?.[1] ?? 0);
        else if (failure && !/^(?:[-=]{70}|Traceback .*)$/.test(text))
          failure.message = extended(failure.message, `${text}\n`);
        return undefined;
      },
      report() {
        if (ran === undefined) return undefined;
        // A class or module that fails to set up is not among the tests that ran.
        const failedTests = [...failures.keys()].filter(
          (id) => !/\.(?:setUp|tearDown)(?:Class|Module)$/.test(id),
        ).length;
        const counts = { passed: Math.max(0, ran - failedTests - skipped), failed: failures.size, skipped };
        return { counts, failures: [...failures.values()] };
      },
    };
  },
};
