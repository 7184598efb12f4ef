import { gpusToTry, type PlanChoices } from '#advice/plan/choices.ts';
import { type GpuId, GPUS } from '#engine/hardware/gpus.ts';
import type { StepServerInput } from '#engine/server/schema.ts';
import { NumberField } from '../controls/NumberField.tsx';
import { Slider } from '../controls/Slider.tsx';
import { Toggles } from '../controls/Toggles.tsx';

interface Props {
  choices: PlanChoices;
  /** The form's own GPU and price, if it has them. */
  server: Partial<StepServerInput>;
  onChange(choices: PlanChoices): void;
  onOwnPrice(dollars: number | undefined): void;
}

const named = <Id extends string>(...ids: Id[]) => ids.map((id): [Id, string] => [id, id]);

export function PlanChoicesForm({ choices, server, onChange, onOwnPrice }: Props) {
  const gpus = gpusToTry(server.gpu ?? 'h100', choices);
  const bind = <Name extends keyof PlanChoices>(name: Name) => ({
    value: choices[name],
    onChange: (value: PlanChoices[Name]) => onChange({ ...choices, [name]: value }),
  });
  const priceOf = (id: GpuId) =>
    id === server.gpu ? (server.dollarsPerGpuHour ?? undefined) : choices.prices[id];
  return (
    <>
      <Toggles
        label="GPUs to try"
        {...bind('gpus')}
        value={gpus}
        options={Object.entries(GPUS).map(([id, { fullName }]) => [id as GpuId, fullName])}
      />
      <div className="switches">
        <Toggles label="Weights to try" {...bind('weights')} options={named('bf16', 'fp8', 'int8', 'int4')} />
        <Toggles label="Caches to try" {...bind('caches')} options={named('bf16', 'fp8')} />
        <Slider label="Most GPUs in all" {...bind('mostGpus')} stops={[1, 2, 4, 8, 16, 32, 64]} />
      </div>
      <details>
        <summary>Prices: dollars an hour, assumed in January 2027</summary>
        <div className="fields">
          {gpus.map((id) => (
            <NumberField
              key={id}
              label={GPUS[id].name}
              value={priceOf(id)}
              placeholder={String(GPUS[id].dollarsPerHour)}
              onChange={(price) => {
                onChange({ ...choices, prices: { ...choices.prices, [id]: price } });
                if (id === server.gpu) onOwnPrice(price);
              }}
            />
          ))}
        </div>
      </details>
    </>
  );
}
