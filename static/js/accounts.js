document.getElementById("id_time_zone").value = Intl.DateTimeFormat().resolvedOptions().timeZone;
