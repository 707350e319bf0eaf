# Before 5.0, state held the server's labels and annotations together with the user's.
resource "google_cloud_run_service" "default" {
  name     = "first"
  location = "us-central1"
  metadata {
    labels      = { team = "web" }
    annotations = { "example.com/owner" = "ada", "run.googleapis.com/ingress" = "all" }
  }
  template {
    metadata {
      labels      = { tier = "gold" }
      annotations = { "autoscaling.knative.dev/maxScale" = "3" }
    }
    spec {
      containers { image = "us-docker.pkg.dev/cloudrun/container/hello" }
    }
  }
}

resource "google_cloud_run_domain_mapping" "default" {
  name     = "www.example.com"
  location = "us-central1"
  metadata {
    namespace   = "my-project"
    labels      = { team = "web" }
    annotations = { "example.com/owner" = "ada" }
  }
  spec { route_name = google_cloud_run_service.default.name }
}

resource "google_cloud_run_v2_service" "default" {
  name        = "second"
  location    = "us-central1"
  labels      = { team = "web" }
  annotations = { "example.com/owner" = "ada" }

  deletion_protection = false

  template {
    containers { image = "us-docker.pkg.dev/cloudrun/container/hello" }
  }
}

resource "google_cloud_run_v2_job" "default" {
  name        = "third"
  location    = "us-central1"
  labels      = { team = "web" }
  annotations = { "example.com/owner" = "ada" }

  deletion_protection = false

  template {
    template {
      containers { image = "us-docker.pkg.dev/cloudrun/container/job" }
    }
  }
}

resource "google_pubsub_topic" "default" {
  name   = "fourth"
  labels = { team = "web" }
}
