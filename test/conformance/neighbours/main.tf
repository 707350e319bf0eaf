# One of each neighbour, as a user of hashicorp/google writes it.
resource "google_project_service" "run" {
  service = "run.googleapis.com"
}

resource "google_project_service" "vpc" {
  service            = "vpcaccess.googleapis.com"
  disable_on_destroy = true
}

resource "google_service_account" "web" {
  account_id   = "shop-web"
  display_name = "Shop"
}

resource "google_service_account_iam_member" "deployers" {
  service_account_id = google_service_account.web.name
  role               = "roles/iam.serviceAccountUser"
  member             = "group:deployers@example.com"
}

resource "google_project_iam_member" "logs" {
  project = "my-project"
  role    = "roles/logging.logWriter"
  member  = google_service_account.web.member
}

resource "google_secret_manager_secret" "key" {
  secret_id = "api-key"
  labels    = { team = "shop" }
  replication {
    auto {}
  }
}

resource "google_secret_manager_secret_version" "plain" {
  secret      = google_secret_manager_secret.key.id
  secret_data = "correct horse"
}

resource "google_secret_manager_secret_version" "write_only" {
  secret                 = google_secret_manager_secret.key.id
  secret_data_wo         = "battery staple"
  secret_data_wo_version = 1
}

resource "google_secret_manager_secret_iam_member" "web" {
  secret_id = google_secret_manager_secret.key.id
  role      = "roles/secretmanager.secretAccessor"
  member    = "serviceAccount:${google_service_account.web.email}"
}

resource "google_artifact_registry_repository" "images" {
  location      = "us-central1"
  repository_id = "images"
  format        = "DOCKER"
  cleanup_policies {
    id     = "untagged"
    action = "DELETE"
    condition {
      tag_state  = "UNTAGGED"
      older_than = "2592000s"
    }
  }
}

resource "google_pubsub_topic" "orders" {
  name = "orders"
}

resource "google_pubsub_subscription" "push" {
  name                 = "orders-to-shop"
  topic                = google_pubsub_topic.orders.id
  ack_deadline_seconds = 20
  push_config {
    push_endpoint = "https://shop.example.com/orders"
    oidc_token {
      service_account_email = google_service_account.web.email
    }
  }
}

resource "google_vpc_access_connector" "shop" {
  name          = "shop"
  region        = "us-central1"
  network       = "default"
  ip_cidr_range = "10.8.0.0/28"
  min_instances = 2
  max_instances = 3
}
