import { signal } from "@preact/signals";
import { type Debug, type DebugVariable, debugNames, debugVariables } from "./variables";

interface ConsoleLine {
  readonly id: number;
  readonly text: string;
  readonly tone: "typed" | "answer" | "problem";
}

const booleanWords = new Map([
  ["1", true],
  ["true", true],
  ["on", true],
  ["0", false],
  ["false", false],
  ["off", false],
]);

const maxLines = 100;

/** Takes lines such as `Monorail.DebugStations 1`, as an engine's console does. */
export class Console {
  readonly open = signal(false);
  readonly lines = signal<readonly ConsoleLine[]>([]);
  /** What has been typed, oldest first. */
  readonly history: string[] = [];
  private nextId = 1;

  constructor(private readonly debug: Debug) {}

  /** The variables that have the first word of a line somewhere in their names. */
  completions(line: string): DebugVariable[] {
    const [word = ""] = line
      .trim()
      .toLowerCase()
      .split(/[\s=]+/);
    return debugNames.filter((name) => name.toLowerCase().includes(word));
  }

  run(line: string): void {
    const [word = "", ...rest] = line.trim().split(/[\s=]+/);
    if (word === "") {
      return;
    }
    this.history.push(line);
    this.print(line, "typed");

    const name = debugNames.find((candidate) => candidate.toLowerCase() === word.toLowerCase());
    if (name) {
      this.assign(name, rest.join(" "));
    } else if (word.toLowerCase() === "help") {
      for (const variable of debugNames) {
        this.print(`${this.stateOf(variable)}: ${debugVariables[variable]}`, "answer");
      }
    } else {
      const [likely] = this.completions(word);
      this.print(`There is no variable ${word}. ${likely ? `Did you mean ${likely}?` : "Type help."}`, "problem");
    }
  }

  private assign(name: DebugVariable, value: string): void {
    const on = value === "" ? this.debug.isSet(name) : booleanWords.get(value.toLowerCase());
    if (on === undefined) {
      this.print(`${name} takes 1 or 0, not ${value}`, "problem");
      return;
    }
    this.debug.setEnabled(name, on);
    this.print(this.stateOf(name) + (on ? "" : this.whyStillShown(name)), "answer");
  }

  private whyStillShown(name: DebugVariable): string {
    const others = [...this.debug.set.value];
    if (name === "Monorail.DebugAll" && others.length > 0) {
      return `. Still set: ${others.join(", ")}`;
    }
    return this.debug.shows(name) ? ", but Monorail.DebugAll shows it" : "";
  }

  private stateOf(name: DebugVariable): string {
    return `${name} = ${Number(this.debug.isSet(name))}`;
  }

  private print(text: string, tone: ConsoleLine["tone"]): void {
    this.lines.value = [...this.lines.value, { id: this.nextId++, text, tone }].slice(-maxLines);
  }
}
