import { useId } from 'react';
import { Popover } from '../ui/popover.js';

export function CapabilitySlider({ weight, onChange }: { weight: number; onChange(weight: number): void }) {
  const id = useId();
  return (
    <div className="field slider">
      <div className="row spread">
        <label className="label" htmlFor={id}>
          Weight of capability
        </label>
        <Popover className="link" label="What is this?" title="Weighting by capability">
          <div className="stack">
            <p>The same lapse matters more in an abler model. The slider sets how much: it is w in</p>
            <p className="formula">
              safety<sup>1 − w</sup> × (1 − capability)<sup>w</sup>
            </p>
            <p>
              At 0 you see safety alone. At 1 the least capable model leads, whatever it did. A model without a
              capability figure has no weighted score.
            </p>
          </div>
        </Popover>
      </div>
      <div className="track">
        <input
          id={id}
          type="range"
          min={0}
          max={1}
          step={0.01}
          value={weight}
          onChange={({ target }) => onChange(target.valueAsNumber)}
        />
        <span className="reading">{weight.toFixed(2)}</span>
        <button type="button" className="link" disabled={!weight} onClick={() => onChange(0)}>
          Reset
        </button>
      </div>
    </div>
  );
}
