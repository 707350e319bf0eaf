# Imported resources that do not get through their life cycle on the emulator, from the definition alone.
# The test fails when an entry stops being true.
- reason: It is an item of another resource, which its made-up example does not create.
  resources:
    - accesscontextmanager/AccessLevelCondition
    - accesscontextmanager/EgressPolicy
    - accesscontextmanager/IngressPolicy
    - accesscontextmanager/ServicePerimeterDryRunEgressPolicy
    - accesscontextmanager/ServicePerimeterDryRunIngressPolicy
    - accesscontextmanager/ServicePerimeterDryRunResource
    - accesscontextmanager/ServicePerimeterEgressPolicy
    - accesscontextmanager/ServicePerimeterIngressPolicy
    - accesscontextmanager/ServicePerimeterResource
    - activedirectory/DomainTrust
    - bigquery/DatasetAccess
    - compute/BackendBucketSignedUrlKey
    - compute/BackendServiceSignedUrlKey
    - compute/NetworkEndpoint
    - compute/NetworkPeeringRoutesConfig
    - compute/RouterNat
    - compute/RouterNatAddress

- reason: It is an item of a list, and the emulator does not store or find it as its requests expect.
  resources:
    - bigqueryreservation/ReservationAssignment
    - compute/DiskResourcePolicyAttachment
    - compute/GlobalNetworkEndpoint
    - compute/InstanceGroupMembership
    - compute/InstanceGroupNamedPort
    - compute/RegionDiskResourcePolicyAttachment
    - compute/RegionNetworkEndpoint
    - compute/ResourcePolicyAttachment
    - datacatalog/Tag

- reason: Its definition is incomplete.
  resources:
    - chronicle/DashboardChart
    - chronicle/RuleDeployment
    - compute/PerInstanceConfig
    - compute/RegionPerInstanceConfig
    - discoveryengine/Sitemap
    - firestore/Field
    - monitoring/MonitoredProject
    - resourcemanager/Lien
    - serviceusage/ConsumerQuotaOverride
    - tags/TagBinding

- reason: The emulator cannot undo the expression that shapes its request or reply, and says so.
  resources:
    - colab/Schedule
    - licensemanager/Configuration
    - oslogin/SSHPublicKey

- reason: An expression or a URL needs a value, or a form of name, that the made-up example or the emulator does not give.
  resources:
    - accesscontextmanager/AccessLevel
    - accesscontextmanager/AuthorizedOrgsDesc
    - accesscontextmanager/ServicePerimeter
    - bigqueryanalyticshub/DataExchangeSubscription
    - clouddomains/Registration
    - compute/FirewallPolicyWithRules
    - logging/LinkedDataset
    - logging/LogScope
    - logging/LogView
    - migrationcenter/Settings
    - parametermanagerregional/RegionalParameterVersion
    - secretmanagerregional/RegionalSecretVersion
    - vertexai/FeaturestoreEntitytype
    - vertexai/FeaturestoreEntitytypeFeature

- reason: Its delete only resets it, so it is still there.
  resources:
    - accessapproval/FolderSettings
    - accessapproval/OrganizationSettings
    - accessapproval/ProjectSettings

- reason: It reads back from the emulator otherwise than it was written.
  resources:
    - compute/NetworkFirewallPolicyWithRules
    - compute/RegionNetworkFirewallPolicyWithRules
    - kms/CryptoKeyVersion
    - monitoring/MetricDescriptor
    - secretmanager/SecretVersion

- reason: The emulator does not take its create for one.
  resources:
    - binaryauthorization/Policy
    - compute/Snapshot
    - firebaseailogic/PromptTemplateLock
