import { membersOf, tarball, textMember } from '../kit/archive.js';
import type { Packager } from '../kit/packager.js';

/** Deployment Manager has no registry, so its users unpack the templates beside their configurations. */
export const packager: Packager = {
  tools: [],
  pack({ settings, packageFolder, licence }) {
    const members = membersOf(packageFolder).set('LICENSE', textMember(licence));
    return {
      fixed: new Map([[`deployment-manager-templates-${settings.version}.tar.gz`, tarball(members)]]),
    };
  },
  clients: [],
};
