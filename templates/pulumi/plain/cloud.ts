// Every product of this package has settings of its own, so they share no cloud's.
import type { Setting } from '../runtime/settings.js';

export const CLOUD_SETTINGS: Record<string, Setting> = {};
export const WITHOUT_EFFECT: string[] = [];
export const OFFICIAL_PACKAGE = '';
export const ATTRIBUTION = '';
export const isAttribution: (key: string) => boolean = () => false;
