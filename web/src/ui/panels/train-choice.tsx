import { keyOf } from "../../core/document/key";
import { choicesOf } from "./details/section";
import { useEditor } from "./editor-context";
import { bindLocal } from "./fields/binding";
import { ChoiceInput } from "./fields/inputs";

/** Names the train that is reviewed, and offers the others. */
export function TrainChoice() {
  const { review, layout, selection } = useEditor();
  if (layout.trains.length < 2) {
    return <span class="train-choice">{review.train?.record.name}</span>;
  }
  const binding = bindLocal(review.train?.id ?? "", (id) => selection.set([keyOf("train", id)]));
  return (
    <span class="train-choice">
      <ChoiceInput label="Train to review" binding={binding} choices={choicesOf(layout.trains)} />
    </span>
  );
}

/** Replaces the timeline or the timetable while there is no leg to show. */
export function NoRun() {
  const { train, run } = useEditor().review;
  const why = train ? `${train.record.name} cannot run yet.` : "There is no train yet.";
  return <p class="no-run">{run?.legs.length ? "" : `${why} Its legs and stops will show here.`}</p>;
}
