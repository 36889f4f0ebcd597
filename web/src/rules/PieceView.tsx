import { useState } from "preact/hooks";
import type { Piece } from "../engine/answers.ts";
import { clerk } from "../engine/engines.ts";
import { useAnswer } from "../engine/useAnswer.ts";
import { Fold } from "../ui/Fold.tsx";
import { Segments } from "../ui/Segments.tsx";
import { Status } from "../ui/Status.tsx";
import { SettingRow } from "./Control.tsx";

interface Props {
  piece: Piece;
  ask: "rulebook.preset" | "rulebook.piece";
}

export function PieceView(props: Props) {
  return (
    <Fold style="item" title={props.piece.name} aside={props.piece.about}>
      <Parts {...props} />
    </Fold>
  );
}

function Parts({ piece, ask }: Props) {
  const asked = useAnswer(clerk, ask, { id: piece.id });
  const [chosen, setChosen] = useState("0");
  if (!asked.answer) return <Status asked={asked} engine={clerk} />;
  const names = Object.fromEntries(asked.answer.map((each, at) => [String(at), each.label]));
  const settings = asked.answer[Number(chosen)]?.settings ?? [];
  const rows = (isMinor: boolean) =>
    settings
      .filter((each) => each.is_minor === isMinor)
      .map((each) => <SettingRow key={chosen + each.label} setting={each} />);
  return (
    <>
      {asked.answer.length > 1 && <Segments label="Part" names={names} value={chosen} onChange={setChosen} />}
      {settings.some((each) => !each.slot) && <p class="quiet">This is kept in a spreadsheet, so change it there.</p>}
      {rows(false)}
      {rows(true).length > 0 && <Fold title="More">{rows(true)}</Fold>}
    </>
  );
}
