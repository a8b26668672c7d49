/** The ignore files that apply in one folder. As in git, the nearest file that has a matching rule decides. */
import ignore, { type Ignore } from "ignore";

interface Layer {
  /** The length of the path of the ignore file's folder, with its slash. */
  readonly offset: number;
  readonly matcher: Ignore;
}

/** Paths are relative to one base, and a folder's ends with a slash. */
export class IgnoreRules {
  private readonly ignoreCase: boolean;
  /** Nearest first. */
  private readonly layers: readonly Layer[];

  constructor(ignoreCase: boolean, layers: readonly Layer[] = []) {
    this.ignoreCase = ignoreCase;
    this.layers = layers;
  }

  /** Adds the text of an ignore file that lies in `folder`. */
  with(folder: string, text: string | undefined): IgnoreRules {
    if (!text) return this;
    const layer = { offset: folder.length, matcher: this.matcher().add(text) };
    return new IgnoreRules(this.ignoreCase, [layer, ...this.layers]);
  }

  ignores(path: string): boolean {
    for (const { offset, matcher } of this.layers) {
      const { ignored, unignored } = matcher.test(path.slice(offset));
      if (ignored || unignored) return ignored;
    }
    return false;
  }

  /**
   * The rules inside a folder that is not ignored. A matcher ignores all below a folder that it ignores, so one
   * that a nearer file overruled is told that folders at this depth are let in.
   */
  inside(folder: string): IgnoreRules {
    const layers = this.layers.map(({ offset, matcher }) => {
      const relative = folder.slice(offset);
      if (!matcher.ignores(relative)) return { offset, matcher };
      const atThisDepth = `!/${relative.replace(/[^/]+/g, "*")}`;
      return { offset, matcher: this.matcher().add(matcher).add(atThisDepth) };
    });
    return new IgnoreRules(this.ignoreCase, layers);
  }

  private matcher(): Ignore {
    return ignore({ ignoreCase: this.ignoreCase, allowRelativePaths: true });
  }
}
