import { actionGroups } from "../actions/all";
import { shownAs } from "../actions/keys";
import { Dialog } from "./controls/dialog";

type Line = readonly [does: string, ...inputs: string[]];

const mouse: Readonly<Record<string, readonly Line[]>> = {
  Mouse: [
    ["Select, or add to the selection", "Click", "Shift+click"],
    ["Select in a box", "Drag on nothing"],
    ["Move level", "Drag"],
    ["Move up or down", "Shift+drag"],
    ["Pull out a new point", "Alt+drag a point"],
    ["Insert a point", "Double-click the rail"],
    ["The same, keeping the shape", "Shift+double-click"],
    ["Break a point's handles apart", "Alt+drag a handle"],
    ["Snap, or stop snapping", "Ctrl+drag"],
    ["What can be done with it", "Right-click"],
    ["Cancel a drag, or leave a tool", "Esc"],
    ["Scrub the ride", "Drag the timeline"],
    ["Zoom the timeline to a leg", "Double-click it"],
    ["Change a number", "Drag it", "↑", "↓"],
  ],
  Camera: [
    ["Orbit", "Alt+drag", "Alt+scroll"],
    ["Pan", "Middle-drag", "Shift+scroll"],
    ["Zoom to the cursor", "Wheel", "Pinch"],
    ["Look round", "Right-drag"],
    ["Fly, while looking round", "W A S D", "Q E"],
  ],
};

/** Every key and mouse gesture. The keys come from the table of actions. */
export function Help() {
  const keys = Object.entries(actionGroups).map(([heading, actions]): [string, Line[]] => [
    heading,
    actions.flatMap(({ label, keys: chords }): Line[] => (chords ? [[label, ...chords]] : [])),
  ]);
  const groups = [...Object.entries(mouse), ...keys].filter(([, lines]) => lines.length > 0);

  return (
    <Dialog title="Keys and mouse" class="help">
      <div class="columns">
        {groups.map(([heading, lines]) => (
          <section key={heading}>
            <h3>{heading}</h3>
            <dl>
              {lines.map(([does, ...inputs]) => (
                <div key={does}>
                  <dt>{does}</dt>
                  <dd>
                    {inputs.map((input) => (
                      <kbd key={input}>{shownAs(input)}</kbd>
                    ))}
                  </dd>
                </div>
              ))}
            </dl>
          </section>
        ))}
      </div>
    </Dialog>
  );
}
