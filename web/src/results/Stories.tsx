// One play told in full, and the search for a play that goes wrong.

import { Dices, Download } from "lucide-preact";
import { useState } from "preact/hooks";
import { solver } from "../engine/engines.ts";
import { useAnswer } from "../engine/useAnswer.ts";
import { download } from "../project/download.ts";
import { BoardDrawing } from "../ui/BoardDrawing.tsx";
import { Lines } from "../ui/Lines.tsx";
import { Problems } from "../ui/Problems.tsx";
import { Report } from "../ui/Report.tsx";
import { Segments } from "../ui/Segments.tsx";
import { Status } from "../ui/Status.tsx";
import { Notes } from "../ui/Words.tsx";

const PAUSE_IN_TYPING = 300;

export function Story({ watch }: { watch: string[] }) {
  const [seed, setSeed] = useState(1);
  const asked = useAnswer(solver, "stories.story", { seed, watch }, PAUSE_IN_TYPING);
  const story = asked.status === "done" ? asked.answer : undefined;
  const [wishesFull, setInFull] = useState<boolean>();
  const isInFull = wishesFull ?? asked.answer?.is_told_in_full;
  return (
    <>
      <div class="bar">
        <Segments
          label="One play, told as"
          names={{ report: "Report", full: "Full account" }}
          value={isInFull ? "full" : "report"}
          onChange={(way) => setInFull(way === "full")}
        />
        <button type="button" class="primary" onClick={() => setSeed(seed + 1)}>
          <Dices />
          Roll again
        </button>
      </div>
      <Status asked={asked} engine={solver} />
      {story && (
        <div class="watch">
          {story.boards.length > 0 && (
            <div class="moments">
              {story.boards.map((html, at) => (
                <BoardDrawing key={at} html={html} />
              ))}
            </div>
          )}
          {isInFull ? <Lines lines={story.lines} /> : <Report report={story.report} />}
          <Problems problems={story.problems} />
          <Facts facts={story.watch} />
          <Notes notes={[...story.notes, `This is seed ${seed}.`]} />
        </div>
      )}
    </>
  );
}

export function Facts({ facts }: { facts: Record<string, unknown> }) {
  const words: Record<string, string> = { true: "yes", false: "no", null: "none" };
  return (
    <dl class="facts">
      {Object.entries(facts).map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{Object.hasOwn(words, String(value)) ? words[String(value)] : String(value)}</dd>
        </div>
      ))}
    </dl>
  );
}

export function Verify() {
  const [depth, setDepth] = useState(1);
  const asked = useAnswer(solver, "stories.verify", { depth: depth || null }, PAUSE_IN_TYPING);
  const verdict = asked.status === "done" ? asked.answer : undefined;
  return (
    <>
      <p>Tries every action and every roll after the scenario’s own steps, in search of one that breaks the rules.</p>
      <div class="pickers">
        <label class="field">
          How far
          <select value={depth} onChange={(event) => setDepth(Number(event.currentTarget.value))}>
            {[1, 2, 3, 4, 6].map((each) => (
              <option key={each} value={each}>
                {each} {each > 1 ? "steps" : "step"}
              </option>
            ))}
            <option value={0}>To the end</option>
          </select>
        </label>
      </div>
      <Status asked={asked} engine={solver} />
      {verdict && (
        <div class="watch">
          <h2>
            {verdict.is_sound ? "No trouble found" : verdict.replay ? "Trouble found" : "The search is not complete"}
          </h2>
          <Notes notes={verdict.words} style="" />
          <Lines lines={verdict.lines} />
          <Problems problems={verdict.problems} />
          {verdict.replay && (
            <button type="button" onClick={() => download("counterexample.yaml", verdict.replay ?? "")}>
              <Download />
              Download it as a scenario
            </button>
          )}
        </div>
      )}
    </>
  );
}
