import type { OwnRule } from "../shared/own-rules.mjs";
import type { Guide, Read, WeaponsReply } from "../shared/protocol";

declare global {
  interface AssumeHookRan {
    ready: never;
  }

  interface SettingConfig {
    "mugging.ruleset": string;
    "mugging.ownRules": { version: number; rules: OwnRule[] };
    "mugging.attackerRules": { version: number; byActor: Record<string, string> };
    "mugging.multiplierBonus": number;
    "mugging.zeroHp": "system" | NonNullable<Read["zero_hp"]>;
    "mugging.roundSeconds": number;
    "mugging.audience": "everyone" | "participants" | "gm";
    "mugging.showRounds": boolean;
    "mugging.alarmSpaces": number;
    "mugging.playersRoll": boolean;
    "mugging.autoApprove": boolean;
    "mugging.autoSneak": boolean;
    "mugging.useDistance": boolean;
    "mugging.fittestWeapons": { version: number; byActor: Record<string, WeaponsReply> };
    "mugging.lastWeapons": { version: number; byActor: Record<string, string> };
    "mugging.lastFollowUps": {
      version: number;
      byActor: Record<string, { tie: boolean; take: string | null }>;
    };
    "mugging.promptChoices": { version: number; byRequest: Record<string, string> };
    "mugging.armorClass": { version: number; ac_direction?: string; unarmored_ac?: number };
    "mugging.welcomed": boolean;
    "mugging.guide": { version: number; guides?: { text: string; guide: Guide }[] };
    "mugging.engine": string;
    "mugging.bridgeUrl": string;
    "mugging.bridgeToken": string;
    [waiver: `mugging.waive-${string}`]: boolean;
  }
}

declare module "fvtt-types/configuration" {
  namespace Hooks {
    interface HookConfig {
      "mugging.preApply": (mugging: object) => boolean | undefined;
      "mugging.resolved": (mugging: object) => void;
      "mugging.preRob": (robbery: object) => boolean | undefined;
      "mugging.robbed": (robbery: object) => void;
      "mugging.woke": (mugging: object) => void;
    }
  }
}
