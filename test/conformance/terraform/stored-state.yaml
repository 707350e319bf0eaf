# For each writer: how many of the 99 public samples it accepts, and how many resources those and ours make.
accepted:
  '4.84': { samples: 71, resources: 110 }
  '5.42': { samples: 73, resources: 112 }
  '6.49': { samples: 88, resources: 127 }
  '7.33': { samples: 99, resources: 138 }
  687bd13: { samples: 99, resources: 138 }

# Every change that a plan may have after the switch. Each must occur under all three tools.
differences:
  - change: 'module.docs-configuration_cpu_allocation.google_cloud_run_v2_service.default update: template.0.containers.0.resources.0.cpu_idle'
    writers: ['4.84', '5.42', '6.49', '7.33']
    reason: The official provider never sends this sample's `cpu_idle = false`, so the change is real.
