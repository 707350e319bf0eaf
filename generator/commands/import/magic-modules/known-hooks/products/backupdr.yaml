- resources: [ BackupVault ]
  closes: [ pre_delete:backup_dr_backup_vault ]
  resource:
    requests:
      delete:
        query:
          force: 'self.force_delete || self.ignore_inactive_datasources ? "true" : ""'
          ignoreBackupPlanReferences: 'self.ignore_backup_plan_references ? "true" : ""'
          allowMissing: 'self.allow_missing ? "true" : ""'
  pins:
    templates/terraform/pre_delete/backup_dr_backup_vault.go.tmpl: d9ebee4e12f1
