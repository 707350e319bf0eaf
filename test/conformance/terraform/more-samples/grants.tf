resource "google_cloud_run_v2_service" "default" {
  count    = 2
  name     = "app-${count.index}"
  location = "us-central1"

  deletion_protection = false

  template {
    containers { image = "us-docker.pkg.dev/cloudrun/container/hello" }
  }
}

resource "google_cloud_run_v2_service_iam_member" "default" {
  name     = google_cloud_run_v2_service.default[0].name
  location = "us-central1"
  role     = "roles/run.invoker"
  member   = "user:Ada@example.com"
}

resource "google_cloud_run_v2_service_iam_binding" "default" {
  name    = google_cloud_run_v2_service.default[0].id
  role    = "roles/run.viewer"
  members = ["user:bob@example.com", "group:ops@example.com"]
}

resource "google_cloud_run_v2_service_iam_policy" "default" {
  name        = google_cloud_run_v2_service.default[1].name
  location    = "us-central1"
  policy_data = jsonencode({ bindings = [{ role = "roles/run.invoker", members = ["allUsers"] }] })
}

resource "google_pubsub_topic" "default" {
  name = "events"
}

resource "google_pubsub_topic_iam_member" "default" {
  topic  = google_pubsub_topic.default.id
  role   = "roles/pubsub.publisher"
  member = "user:ada@example.com"
}
