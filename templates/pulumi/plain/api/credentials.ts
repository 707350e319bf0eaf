import { OwnAccess, type Access } from '../../runtime/api/access.js';
import type { Settings } from '../../runtime/settings.js';

/** Every product of this package has settings of its own, so they share no credentials. */
export const sharedAccess = (settings: Settings): Access => new OwnAccess({ type: 'none' }, settings);
