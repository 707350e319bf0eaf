# How several products read URL variables and ids.

- closes: [legacy_long_form_project]
  does: It lets a URL variable be written as a path, such as projects/p, which every runtime allows.
